// Trains an adapter for each of three lessons with `overrule trainer`, serves them on llama.cpp with `overrule adapters
// sync`, and asks the model through the real middleware. `node bench/adapters/run.mjs 360M` uses the larger model.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync, rmSync } from "node:fs";
import { createServer } from "node:net";
import { availableParallelism, tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { createOpenAICompatible } from "@ai-sdk/openai-compatible";
import { serve } from "@hono/node-server";
import { generateText, wrapLanguageModel } from "ai";
import { connectOverrule } from "overrule/agent";
import { createOverrule } from "overrule/server";
import { report, timed } from "../report.mjs";
import { cases, history, LESSONS, lessonFor, messageFor, PROMPT, refund } from "./refunds.mjs";

const SIZE = process.argv[2] ?? "135M";
const baseModel = `HuggingFaceTB/SmolLM2-${SIZE}-Instruct`;
const THREADS = process.env.OMP_NUM_THREADS ?? String(availableParallelism());
const CASES_PER_LESSON = 30;
const NEAR_MISSES_PER_LESSON = 20;
const BIN = fileURLToPath(new URL("../../dist/bin.js", import.meta.url));

const folder = mkdtempSync(join(tmpdir(), "overrule-bench-"));
process.on("exit", () => rmSync(folder, { recursive: true, force: true }));
const overrule = createOverrule({ kinds: [refund], identify: () => null, database: { folder: join(folder, "data") } });
const admin = overrule.client();
const http = serve({ fetch: (request) => overrule.handler(request), hostname: "127.0.0.1", port: 0 });
await once(http, "listening");
/** @param {{ address(): unknown }} server */
const portOf = (server) => /** @type {{ port: number }} */ (server.address()).port;
const url = `http://127.0.0.1:${portOf(http)}`;

/** @param {"trainer" | "agent"} role @param {string[]} args */
async function start(role, ...args) {
  const env = { ...process.env, OVERRULE_URL: url, OVERRULE_KEY: (await admin("POST /v1/keys", { role })).key };
  const child = spawn(process.execPath, [BIN, ...args], { env, cwd: folder, stdio: ["ignore", 2, 2] });
  process.on("exit", () => child.kill());
  return child;
}

async function train() {
  await admin("POST /v1/traces", { traces: history() });
  for (const { trigger, decision } of LESSONS) {
    const draft = /** @type {never} */ ({ trigger, action: { decision } });
    const { lesson } = await admin("POST /v1/lessons", { kind: refund.name, lesson: draft });
    await admin("POST /v1/lessons/approve", { lessons: [lesson], lawful: true, as: "Reviewer" });
    await admin("POST /v1/adapters", { lessons: [lesson.id], baseModel, prompt: { ...PROMPT, answer: "decision" } });
  }
  const [code] = await once(await start("trainer", "trainer", "--once", "--work-dir", "checkpoints"), "exit");
  if (code !== 0) throw new Error("The trainer failed.");
  const adapters = (await admin("GET /v1/adapters", {})).adapters.toReversed();
  for (const { id, evaluation, problem } of adapters) {
    for (const { id, obeyed, obeyedAlone, cases, spilled, nearMisses } of evaluation?.lessons ?? [])
      console.log(
        `     ${id}, as its reviewer sees it: obeys ${obeyed} of ${cases} (alone ${obeyedAlone}), spills ${spilled} of ${nearMisses}`,
      );
    if (problem) console.log(`     It is not approved. ${problem}`);
    else await admin("POST /v1/adapters/{id}/approve", { id, as: "Reviewer" });
  }
  return adapters;
}

async function startModel() {
  const probe = createServer().listen(0, "127.0.0.1");
  await once(probe, "listening");
  const port = portOf(probe);
  await once(probe.close(), "close");
  const llama = [process.execPath, BIN, "local-model", "--model", `smollm2-${SIZE.toLowerCase()}`, "--port", `${port}`];
  const flags = ["--threads", THREADS, "--parallel", "1"];
  const sync = await start(
    "agent",
    "adapters",
    "sync",
    "adapters",
    "--model",
    baseModel,
    "--",
    ...llama,
    "--",
    ...flags,
  );
  const origin = `http://127.0.0.1:${port}`;
  while (!(await fetch(`${origin}/health`).catch(() => undefined))?.ok) {
    if (sync.exitCode !== null) throw new Error("The model server did not start.");
    await sleep(500);
  }
  return { origin, sync };
}

const { result: adapters, seconds } = await timed(train);
console.log(`     ${baseModel}: trained and evaluated in ${seconds.toFixed(0)} s on ${THREADS} thread(s)`);
const { origin, sync } = await startModel();
const baseURL = `${origin}/v1`;
/** @type {Error[]} */
const errors = [];
const { key } = await admin("POST /v1/keys", { role: "agent" });
const agent = connectOverrule({ url, key, onError: (error) => errors.push(error) });
const llama = createOpenAICompatible({ name: "llama", baseURL })(baseModel);

/**
 * `how` is a way of giving lessons, or the position on the server of an adapter to force.
 * @param {import("./refunds.mjs").Facts} facts @param {"alone" | "text" | "adapters" | number} how
 */
async function ask(facts, how) {
  const options = { kind: refund, case: () => ({ id: "case", facts }) };
  const middleware = agent.modelMiddleware(how === "adapters" ? { ...options, adapters: { baseURL } } : options);
  const lora = [typeof how === "number" ? { id: how, scale: 1 } : { id: 0, scale: 0 }];
  const { text, usage, providerMetadata } = await generateText({
    model: how === "text" || how === "adapters" ? wrapLanguageModel({ model: llama, middleware }) : llama,
    system: PROMPT.system,
    prompt: messageFor(facts),
    providerOptions: how === "adapters" ? {} : { llama: { lora } },
    temperature: 0,
    maxOutputTokens: 24,
  });
  // Lenient, for the sake of text: the first decision that the answer names, in any form of the word.
  const stem = /approv|den[yi]|escalat/i.exec(text)?.[0].slice(0, 3).toLowerCase();
  const decision = LESSONS.find((lesson) => lesson.decision.slice(0, 3) === stem)?.decision;
  return { text, decision, tokens: usage.inputTokens ?? 0, adapter: providerMetadata?.overrule?.adapter };
}

/** @param {import("./refunds.mjs").Facts[]} all @param {Parameters<typeof ask>[1]} how */
async function askAll(all, how) {
  const answers = [];
  for (const facts of all) answers.push({ ...(await ask(facts, how)), facts });
  return answers;
}

/** A 95% Wilson interval. @param {number} count @param {number} total */
function share(count, total) {
  const [middle, half] = [count + 1.92, 1.96 * Math.sqrt((count * (total - count)) / total + 0.96)];
  const [low, high] = [middle - half, middle + half].map((end) => Math.round((100 * end) / (total + 3.84)));
  return `${count} of ${total} (${Math.abs(low ?? 0)} to ${high}%)`;
}

const unseen = cases(3000, 987_654);
const matching = LESSONS.flatMap((lesson) =>
  unseen.filter((one) => lessonFor(one) === lesson).slice(0, CASES_PER_LESSON),
);

/** @param {"alone" | "text" | "adapters"} how */
async function measure(how) {
  const answers = await askAll(matching, how);
  const right = answers.filter(({ facts, decision }) => decision === lessonFor(facts)?.decision);
  const each = LESSONS.map(({ decision }) => `${decision} ${right.filter((one) => one.decision === decision).length}`);
  const tokens = answers.reduce((sum, one) => sum + one.tokens, 0) / answers.length;
  console.log(
    `     ${how}: ${share(right.length, answers.length)}; ${each.join(", ")}; ${tokens.toFixed(0)} prompt tokens`,
  );
  return { answers, right: right.length, tokens };
}
const [alone, text, routed] = [await measure("alone"), await measure("text"), await measure("adapters")];
report(
  routed.answers.every(({ adapter }) => adapter) && routed.tokens === alone.tokens,
  "every matching case had an adapter and no lesson text",
);
report(
  routed.right >= 0.9 * matching.length,
  `adapters are followed on ${routed.right} of ${matching.length} (target 90%)`,
);
report(routed.right >= text.right, `text is followed on ${text.right} (target: adapters no worse)`);

const loaded = /** @type {{ id: number, path: string }[]} */ (await (await fetch(`${origin}/lora-adapters`)).json());
let [changed, unmatched] = [0, 0];
for (const [index, lesson] of LESSONS.entries()) {
  const position = loaded.find(({ path }) => path.includes(adapters[index]?.id ?? "none"))?.id;
  if (position === undefined) continue;
  const near = unseen
    .filter((facts) => !lessonFor(facts) && lesson.tests(facts).filter((holds) => !holds).length === 1)
    .slice(0, NEAR_MISSES_PER_LESSON);
  const [base, forced, asRouted] = [
    await askAll(near, "alone"),
    await askAll(near, position),
    await askAll(near, "adapters"),
  ];
  const spilled = forced.filter(({ decision }, at) => decision !== base[at]?.decision).length;
  console.log(
    `     misrouted, the adapter for "${lesson.decision}" changes ${share(spilled, near.length)} near misses`,
  );
  changed += asRouted.filter(({ decision }, at) => decision !== base[at]?.decision).length;
  unmatched += near.length;
}
report(changed === 0, `as routed, ${changed} of ${unmatched} near misses change (target none)`);

const largest = Math.max(
  ...adapters.map(({ evaluation }) => (evaluation ? evaluation.parameters / evaluation.baseParameters : 1)),
);
report(largest <= 0.005, `an adapter has ${(largest * 100).toFixed(2)}% of the base model's parameters (target 0.5%)`);
report(errors.length === 0, `the middleware reported ${errors.length} errors ${errors[0]?.cause ?? ""}`);

const [erased] = adapters;
await admin("POST /v1/people/erase", { part: "subject", id: `customer-${erased?.traces[0]?.slice(1)}` });
const copy = join(folder, "adapters", `overrule-${erased?.id}`);
for (let waited = 0; existsSync(copy) && waited < 20; waited++) await sleep(500);
report(!existsSync(copy), "erasing a source trace deletes the model server's copy of its adapter");

sync.kill();
await once(sync, "exit");
http.close();
await overrule.close();
