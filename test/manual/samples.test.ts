import { readdirSync, writeFileSync } from "node:fs";
import { join, relative } from "node:path";
import { routes } from "@overrule/client";
import { expect, it, onTestFinished, vi } from "vitest";
import { readPromptFile } from "../../packages/cli/src/adapters/prompt-file.ts";
import { readTemplate } from "../../packages/cli/src/agent-replay/request.ts";
import { readLessonFile } from "../../packages/datasets/src/lesson-files/lesson-file.ts";
import { webhook } from "../../packages/server/src/notifiers/webhook.ts";
import { commandOf } from "../command-line.ts";
import { scratchPath } from "../databases.ts";
import { pathOf, typeErrors } from "./compile.ts";
import { ROOT, read, SAMPLES, samplesIn } from "./pages.ts";

const CODE = ["ts", "tsx", "js"];

/** A fence that is labelled with a file's path shows a part of that file, which `npm run test:slow` compiles and runs. */
const isExcerpt = ({ language, label }) => language === "python" || (CODE.includes(language) && label.includes("/"));

it.each(SAMPLES.filter(isExcerpt))("shows $label as it is", ({ label, text }) => {
  expect(read(label)).toContain(text);
});

it("has no sample in a language that nothing checks", () => {
  // `console` and `csv` are the walk-through's. `text` is for diagrams and what people read.
  const known = [...CODE, "python", "json", "yaml", "sh", "console", "csv", "text"];
  expect(SAMPLES.filter(({ language }) => !known.includes(language)).map(({ where }) => where)).toEqual([]);
  const hidden = samplesIn("text").filter(({ text }) =>
    /^(import|export|const|await|\$|(npx \S+ )?overrule) /m.test(text),
  );
  expect(hidden.map(({ where }) => where)).toEqual([]);
});

it("compiles every sample against the public entry points, and would notice one that has rotted", () => {
  const rotted = [
    'import { defineKinds } from "overrule";',
    'import "overrule/style.css";',
    'await overrule.record(refund, { case: order, decided: { decision: "refuse" } });',
  ].map((text) => ({ language: "ts", text, where: "rotted" }));
  const errors = typeErrors([...samplesIn(...CODE).filter((sample) => !isExcerpt(sample)), ...rotted]);
  expect(errors.filter((error) => !error.startsWith("rotted"))).toEqual([]);
  expect(errors).toHaveLength(rotted.length);
});

it("shows in the README the very files that `overrule init` adds", () => {
  const templates = join(ROOT, "templates");
  const files = readdirSync(templates, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => relative(templates, join(entry.parentPath, entry.name)));
  const shown = SAMPLES.filter((sample) => sample.page === "README.md" && pathOf(sample));
  expect(shown.map(({ text }) => `${text}\n`).sort()).toEqual(
    files.map((file) => `// ${file}\n${read(join("templates", file))}`).sort(),
  );
});

/** Each gives back the sample as the product reads or writes it. A label that names a route means that route's input. */
const READERS = {
  async "adapter-prompt"(json) {
    const file = scratchPath(".json");
    writeFileSync(file, JSON.stringify(json));
    const prompt = await readPromptFile(file);
    return { ...prompt, tools: JSON.parse(prompt.tools) };
  },
  async "replay-request"(json) {
    const file = scratchPath(".json");
    writeFileSync(file, JSON.stringify(json));
    return readTemplate(file);
  },
  mcp(json) {
    const { command, args } = json.mcpServers.overrule;
    const { bin } = JSON.parse(read("package.json"));
    expect([command, args[0].split("/node_modules/")[1]]).toEqual(["node", `overrule/${bin.overrule}`]);
    expect(commandOf(["overrule", ...args.slice(1)].join(" ")).name()).toBe("mcp");
    return json;
  },
  async webhook({ type, timestamp, data }) {
    const fetch = vi.spyOn(globalThis, "fetch").mockResolvedValue(new Response());
    onTestFinished(() => fetch.mockRestore());
    const notifier = webhook({ url: "https://shop.example", secret: `whsec_${"a".repeat(32)}` });
    await notifier.send({ id: "1", type: type.replace("nudge.", ""), ...data });
    return { ...JSON.parse(fetch.mock.calls[0][1].body), timestamp };
  },
};

it.each(samplesIn("json"))("gives JSON that is what it claims: $where", async ({ label, text }) => {
  const reader = READERS[label] ?? routes[label]?.input.parse;
  expect(reader, "Label the fence with a route, or with one of READERS").toBeDefined();
  expect(await reader(JSON.parse(text))).toMatchObject(JSON.parse(text));
});

it.each(samplesIn("yaml"))("gives YAML that is a lesson's file: $where", ({ label, text, where }) => {
  expect(label).toBe("lesson");
  expect(text).toContain(`kind: ${readLessonFile("L1", where, text, []).kind}`);
});

it("has an example workflow whose commands the command line takes", () => {
  const lines = read("examples/lessons-workflow.yml").match(/npx .*/g);
  expect(lines.map((line) => commandOf(line).name())).toEqual(["test", "push", "push"]);
});
