import { spawnSync } from "node:child_process";
import { mkdirSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { routes } from "@overrule/client";
import { expect, it } from "vitest";
import { envOf } from "../cli.ts";
import { allCommands, commandOf } from "../command-line.ts";
import { newFolder, scratchPath } from "../databases.ts";
import { PAGES, ROOT, read, samplesIn, tokensOf } from "./pages.ts";

/** test/api compares the reference with the source. */
const inProse = PAGES.filter((page) => page !== "docs/reference.md").flatMap((page) =>
  tokensOf(page, "codespan").map(({ raw }) => raw.replaceAll("`", "")),
);

it("has only `overrule` lines that the command line takes", () => {
  const lines = samplesIn("sh")
    .flatMap(({ text }) => text.replaceAll("\\\n", " ").split("\n"))
    .filter((line) => /(^|\s)overrule\s/.test(line.replace(/#.*/, "")));
  expect(lines.length).toBeGreaterThan(20);
  for (const line of lines) commandOf(line);
});

it("names in its prose only commands, flags and routes that exist", () => {
  const [program] = allCommands();
  function exists(mention) {
    let command = program;
    for (const word of mention.replace(/".*"/, "VALUE").split(" ")) {
      if (/^[a-z]/.test(word) && command.commands.length > 0)
        command = command.commands.find((one) => one.name() === word);
      if (!command) return false;
      const isTaken = ({ options }) => options.some(({ long }) => long === word);
      if (/^--(?!help|$)/.test(word) && !allCommands(command).some(isTaken)) return false;
    }
    return true;
  }
  // Flags of llama.cpp, vLLM, pnpm and the install check.
  const ofOtherPrograms = /^--(alias|enable-lora|served-model-name|allow-build=.*|only)$/;
  const mentions = inProse
    .flatMap((text) => text.match(/^(?:(?:npx --no-install )?overrule |(?=--(?!ovr-)))(.+)/)?.[1] ?? [])
    .filter((mention) => !ofOtherPrograms.test(mention));
  expect(mentions.filter((mention) => !exists(mention))).toEqual([]);
  expect(exists("lessons aprove")).toBe(false);

  const named = inProse.filter((text) => /^(GET|POST) \/v1\/(?!openapi)/.test(text));
  expect(named.filter((route) => !(route in routes))).toEqual([]);
});

it("never lets a package runner fetch a package named overrule, which would be someone else's", () => {
  const runner = /\b(npx|bunx|pnpx|dlx|npm (exec|x))["',:[\s]+(args["':[\s]+)?((-y|--yes|--)["',\s]+)*overrule\b/;
  const files = ["docs", "examples", "templates", "packages"]
    .flatMap((folder) => readdirSync(join(ROOT, folder), { recursive: true }).map((name) => `${folder}/${name}`))
    .filter((file) => /\.(md|tsx?|m?js|py|json|ya?ml)$/.test(file) && !/node_modules|\.test\./.test(file))
    .concat("README.md", "CHANGELOG.md");
  expect(files).toContain("packages/cli/src/init/next-steps.ts");
  expect(files.filter((file) => runner.test(read(file)))).toEqual([]);
  for (const sample of ["npx -y overrule init", '"command": "npx", "args": ["overrule"]'])
    expect(sample).toMatch(runner);
});

it("prints what its walk-throughs say, when they are run", () => {
  const cwd = scratchPath();
  mkdirSync(cwd);
  for (const { label, text } of samplesIn("csv")) writeFileSync(join(cwd, label), `${text}\n`);
  const env = { PATH: process.env.PATH, NODE: process.execPath, BIN: join(ROOT, "dist/bin.js"), ...envOf(newFolder()) };
  const steps = samplesIn("console").flatMap(({ text }) => text.split(/^\$ /m).slice(1));
  expect(steps.length).toBeGreaterThan(3);
  for (const step of steps) {
    const [line, ...shown] = step.trim().split("\n");
    const script = `overrule() { "$NODE" "$BIN" "$@"; }; ${line} 2>&1`;
    const { status, stdout } = spawnSync("sh", ["-c", script], { cwd, env, encoding: "utf8" });
    expect(status, stdout).toBe(0);
    // A line with only "…" stands for output that is left out.
    for (const part of shown.filter((text) => text !== "…")) expect(stdout, line).toContain(part);
  }
});
