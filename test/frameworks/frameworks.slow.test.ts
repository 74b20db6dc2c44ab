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

const [YES, NO] = [{ approved: true }, { approved: false, reason: "Paid" }];
const ACCEPTED = { refunds: 1, traces: ["accepted"] };
const REJECTED = { refunds: 0, traces: ["rejected: Paid"] };
const STOPPED = { refunds: 0, traces: ["stopped"] };
const FAILED = { refunds: 0, traces: ["failed"] };
const RAN = { refunds: 1, traces: ["done"] };

/** Other ways to use each framework, by thread id: the driver's `variant`, the person's answer, and what must result. */
const IN_PAGE = { "page-tool": [{ inPage: true }, NO, REJECTED] };
const VARIANTS = {
  "AI SDK 6": { ...IN_PAGE, "no-messages": [{ noMessages: true }, NO, REJECTED] },
  "AI SDK 7": {
    ...IN_PAGE,
    "toolApproval-yes": [{ toolApproval: "user-approval" }, YES, ACCEPTED],
    "toolApproval-no": [{ toolApproval: "user-approval" }, NO, REJECTED],
    "approved-by-policy": [{ toolApproval: "approved" }, undefined, RAN],
    "denied-by-policy": [{ toolApproval: "denied" }, undefined, FAILED],
    "denied-on-last-step": [{ toolApproval: "denied", steps: 2 }, undefined, { refunds: 0, traces: ["called"] }],
    "last-step-no-messages": [
      { toolApproval: "denied", steps: 2, noMessages: true },
      undefined,
      { refunds: 0, traces: ["called"], errors: [expect.stringContaining("`messages`")] },
    ],
    "needsApproval-no-messages": [{ noMessages: true }, NO, REJECTED],
    "handler-throws": [{ throws: true }, undefined, FAILED],
  },
  LangGraph: {
    "interrupt-yes": [{}, YES, ACCEPTED],
    "interrupt-no": [{}, NO, REJECTED],
    "tool-of-middleware": [{ ofMiddleware: true }, undefined, { refunds: 0, traces: ["stopped", "stopped"] }],
    "second-thread": [{ afterAnotherThread: true }, undefined, { refunds: 2, traces: ["done"] }],
  },
  Mastra: {
    "no-reason": [{}, { approved: false }, { refunds: 0, traces: ["rejected"] }],
    "suspend-yes": [{ suspends: true }, YES, ACCEPTED],
    "suspend-no": [{ suspends: true }, NO, REJECTED],
    "ai-sdk-tools": [{ aiSdkTools: true }, YES, ACCEPTED],
    "parallel-approvals": [{ twice: true }, NO, { refunds: 1, traces: ["accepted", "rejected: Paid"] }],
    "parallel-by-run": [{ twice: true, byRun: true }, NO, { refunds: 1, traces: ["accepted", "rejected: Paid"] }],
    "parallel-declined": [
      { twice: "declined", byRun: true },
      YES,
      { refunds: 1, traces: ["accepted", "rejected: Too much"] },
    ],
    "parallel-unasked": [{ twice: "unasked" }, YES, { refunds: 2, traces: ["accepted", "done"] }],
    "in-toolset": [{ inToolset: true }, undefined, STOPPED],
    "page-tool": [{ inPage: true }, undefined, STOPPED],
  },
};
const recordFor = ({ traces }) => (traces.includes("stopped") ? DAMAGED : SOUND);

function summaryOf({ steps, reason, checked }) {
  const { by, name, status } = steps.at(-1);
  if (by === "person") return reason ? `${name}: ${reason}` : name;
  return checked?.outcome === "stopped" ? "stopped" : status;
}

async function play(scenes, driver, ...flags) {
  const env = {
    OVERRULE_URL: served.url(),
    OVERRULE_KEY: await served.key("agent"),
    OVERRULE_CAPTURE_KEY: await served.key("capture"),
    COPILOTKIT_TELEMETRY_DISABLED: "true",
    MASTRA_TELEMETRY_DISABLED: "true",
    DO_NOT_TRACK: "1",
  };
  const args = [join(FOLDER, "drivers/main.mjs"), driver, JSON.stringify(scenes), ...flags];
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
  async (framework, args, expected) => {
    await teach(app, { ...NO_REFUND_IF_DAMAGED, level: "gate" });
    const variants = Object.entries(VARIANTS[framework] ?? {});
    const scenes = variants.map(([threadId, [variant, answer, result]]) => ({
      threadId,
      record: recordFor(result),
      variant,
      answer,
    }));
    const { gated, rejected, approved, errors, more, ...seen } = await play([...SCENES, ...scenes], ...args);
    expect.soft(errors).toEqual(variants.flatMap(([, [, , result]]) => result.errors ?? []));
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

    for (const [threadId, [, , { errors: _, ...result }]] of variants) {
      const { refunded, prompts } = seen[threadId];
      expect
        .soft({ refunds: refunded.length, traces: inThread(threadId).map(summaryOf).sort() }, threadId)
        .toEqual(result);
      for (const { facts } of inThread(threadId))
        expect.soft(facts["rental.damaged"], threadId).toBe(recordFor(result).damaged);
      expect.soft(prompts[1], `${threadId}: the model reads the lookup's result`).toMatch(/deposit\W+15\d/);
    }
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
