// Runs each recipe of docs/frameworks.md with the real framework, the built package and a served runtime.
import { execFile } from "node:child_process";
import { join } from "node:path";
import { promisify } from "node:util";
import { NO_CALL } from "@overrule/core";
import { beforeAll, describe, expect, it } from "vitest";
import { useDatabase } from "../databases.ts";
import { DAMAGED, liveTraces, SOUND, teach, timesTold } from "../desk.ts";
import { read } from "../manual/pages.ts";
import { desk, NO_REFUND_IF_DAMAGED, refund } from "../rentals.ts";
import { useRuntime } from "../runtime.ts";
import { useServed } from "../served.ts";
import { FOLDER, installFrameworks, NODE_22 } from "./install.ts";
import { langChainResumes } from "./langchain-resumes.ts";

const app = useRuntime(useDatabase(), [desk]);
const served = useServed(app);
beforeAll(installFrameworks);

const SCENES = [
  { threadId: "gated", record: DAMAGED },
  { threadId: "rejected", record: SOUND, answer: { approved: false, reason: "Refunded at the counter" } },
  { threadId: "approved", record: SOUND, answer: { approved: true } },
];

async function play(driver, ...flags) {
  const env = {
    OVERRULE_URL: served.url(),
    OVERRULE_KEY: await served.key("agent"),
    OVERRULE_CAPTURE_KEY: await served.key("capture"),
    COPILOTKIT_TELEMETRY_DISABLED: "true",
    MASTRA_TELEMETRY_DISABLED: "true",
    DO_NOT_TRACK: "1",
  };
  const args = [join(FOLDER, "drivers/main.mjs"), driver, JSON.stringify(SCENES), ...flags];
  const { stdout } = await promisify(execFile)(NODE_22, args, { env });
  return JSON.parse(stdout.trim().split("\n").at(-1));
}

const STOPPED_CLEANLY = {
  ran: 0,
  errors: 0,
  text: expect.stringContaining("Stopped"),
  toolCalls: [],
  reasoningSent: [],
};
const aiSdk = (specificationVersion) => ({
  specificationVersion,
  judgedFacts: { isAngry: true },
  forced: [STOPPED_CLEANLY, STOPPED_CLEANLY],
});

it.each([
  ["CopilotKit", ["copilotkit"]],
  ["AI SDK 6", ["ai-sdk", "--ai-6"], aiSdk("v3")],
  ["AI SDK 7", ["ai-sdk"], aiSdk("v4")],
  ["LangGraph", ["langgraph"]],
  ["Mastra", ["mastra"]],
])(
  "%s: the lesson reaches the prompt, a gate stops the tool, and the answer is captured",
  async (_, args, expected) => {
    await teach(app, { ...NO_REFUND_IF_DAMAGED, level: "gate" });
    const { gated, rejected, approved, errors, more } = await play(...args);
    expect(errors).toEqual([]);
    expect(gated.prompts.slice(0, 2).map((prompt) => timesTold(prompt))).toEqual([0, 1]);
    expect(timesTold(approved.prompts)).toBe(0);
    expect([gated.refunded, rejected.refunded, approved.refunded]).toEqual([[], [], [refund(SOUND).arguments]]);
    expect(gated.lookedUpIn).toEqual([{ threadId: "gated", callId: "lookup" }]);

    const traces = await liveTraces(app);
    const inThread = (threadId) => traces.filter(({ id }) => id.startsWith(`${threadId}:`));
    expect(inThread("gated").at(-1)).toMatchObject({
      facts: { "rental.damaged": true },
      recalled: [{ id: "L1" }],
      checked: { outcome: "stopped" },
    });
    expect(inThread("rejected")).toMatchObject([
      { facts: { "rental.damaged": false }, decided: { decision: NO_CALL }, reason: "Refunded at the counter" },
    ]);
    expect(inThread("approved")).toMatchObject([{ decided: { decision: "refund_deposit", amount: 150 } }]);
    expect(inThread("approved")[0].steps.at(-1)).toMatchObject({ by: "person", type: "decision" });
    expect(more).toEqual(expected);
  },
);

describe("LangChain", () => langChainResumes(app));

it.each(["tsconfig.json", "tsconfig.ai-6.json"])("compiles the recipes with %s", async (config) => {
  const tsc = join(FOLDER, "../../node_modules/typescript-native/bin/tsc");
  const { stdout } = await promisify(execFile)(process.execPath, [tsc, "-p", join(FOLDER, config)]).catch(
    (error) => error,
  );
  expect(stdout).toBe("");
});

it.each([
  ["@copilotkit/runtime", "apps/demo-refunds"],
  ["ai", "."],
  ["ai", "test/frameworks"],
  ["langchain", "test/frameworks"],
  ["@langchain/langgraph", "test/frameworks"],
  ["@mastra/core", "test/frameworks"],
])("lists in the manual the version of %s that %s has", (name, folder) => {
  const { version } = JSON.parse(read(`${folder}/node_modules/${name}/package.json`));
  expect(read("docs/frameworks.md")).toContain(`\`${name}\` ${version}`);
});
