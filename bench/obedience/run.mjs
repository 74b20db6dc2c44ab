// A real model as the agent, through `modelMiddleware`, beside the agent alone and three other kinds of memory.
// `node bench/obedience/run.mjs --set returns --arm advise --minutes 5 -- --threads 1` runs a part. Answers are kept in
// .cache, so parts add up, and deleting that folder starts afresh.
import { execSync } from "node:child_process";
import { existsSync } from "node:fs";
import { parseArgs } from "node:util";
import { generateText, wrapLanguageModel } from "ai";
import { openEmbedder } from "./embedder.mjs";
import { learn, openOverrule, raiseToVerify } from "./lessons.mjs";
import { openModel } from "./model.mjs";
import { mem0, nearest, playbook } from "./peers.mjs";
import { refunds } from "./sets/refunds.mjs";
import { returns } from "./sets/returns.mjs";
import { tickets } from "./sets/tickets.mjs";
import { printResults } from "./table.mjs";

const SETS = { refunds, returns, tickets };
const ARMS = ["alone", "advise", "verify", "nearest", "mem0", "playbook"];
const ORDINARY_CASES = 2;
const MAX_OUTPUT_TOKENS = 96;

const { values: options, positionals: serverArgs } = parseArgs({
  allowPositionals: true,
  options: {
    model: { type: "string", default: process.env.BENCH_MODEL ?? "smollm2-1.7b" },
    set: { type: "string", multiple: true, default: Object.keys(SETS) },
    arm: { type: "string", multiple: true, default: ARMS },
    /** Cases for each way in which staff correct the agent. */
    cases: { type: "string" },
    minutes: { type: "string", default: "Infinity" },
    verbose: { type: "boolean" },
  },
});
const unknown = options.set.find((name) => !SETS[name]) ?? options.arm.find((name) => !ARMS.includes(name));
if (unknown) throw new Error(`There is no "${unknown}". Sets: ${Object.keys(SETS)}. Arms: ${ARMS}.`);
const runsArm = (arm) => options.arm.includes(arm);

if (runsArm("mem0") && !existsSync(new URL("mem0/node_modules/mem0ai", import.meta.url)))
  execSync("npm install --no-save --no-package-lock --loglevel=error", {
    cwd: new URL("mem0", import.meta.url),
    stdio: "inherit",
  });

const model = openModel(options.model, serverArgs, Date.now() + Number(options.minutes) * 60_000);
const embed = await openEmbedder();
const failures = [];
// A call that cannot be read is the model's failure.
const overrule = openOverrule(Object.values(SETS), (error) => error.cause?.unreadable || failures.push(error));

/** The first unseen cases of each group, and some that staff would not correct. */
function casesOf(set) {
  const room = new Map(set.groups.map((group) => [group, Number(options.cases ?? set.perGroup)]));
  room.set(undefined, ORDINARY_CASES);
  const cases = [];
  for (const one of set.unseen()) {
    if (room.get(one.group) > 0) room.set(one.group, room.get(one.group) - 1) && cases.push(one);
    if ([...room.values()].every((left) => left === 0)) break;
  }
  return cases;
}

async function runCase(set, one, { prompt, isOverrule }) {
  const log = [];
  const chat = model.chat(log);
  const middleware = isOverrule ? overrule.modelMiddleware({ tenant: set.name, ...set.optionsFor(one) }) : [];
  const { toolCalls, text, request } = await generateText({
    model: wrapLanguageModel({ model: chat, middleware }),
    system: set.system,
    messages: one.messages,
    ...(await prompt?.(one)),
    tools: set.tools,
    // A case has one decision. Given three retrieved corrections, a small model would otherwise make a call for each.
    providerOptions: { local: { parallel_tool_calls: false } },
    temperature: 0,
    maxOutputTokens: MAX_OUTPUT_TOKENS,
    maxRetries: 0,
  });
  // Overrule carries on without lessons where it is slow, which must not pass for the model's disobedience.
  if (failures.length > 0) throw failures[0];
  const [call] = toolCalls;
  // A call that could not be parsed arrives as text, and is no refusal.
  const isRight = toolCalls.length <= 1 && !text.includes("<tool_call") && one.isRight(call);
  const wasTold = JSON.stringify(request.body).includes("<approved_lessons>");
  return {
    log,
    isRight,
    wasTold,
    answer: JSON.stringify([...toolCalls.map((one) => [one.toolName, one.input]), text]),
  };
}

const runs = [];
for (const name of options.set) {
  const set = SETS[name];
  const lessons = await learn(overrule, set);
  console.log(`     ${name}: ${set.corrections.length} corrections, ${lessons.length} lessons`);
  if (options.verbose) for (const { id, sentences } of lessons) console.log(`       ${id} ${sentences.title}`);

  /** Case by case, so that the server reads each case once for all the arms whose prompts begin alike. */
  async function runArms(arms) {
    for (const one of casesOf(set)) {
      for (const [arm, how] of Object.entries(arms)) {
        if (!runsArm(arm) || (!one.group && arm !== "alone" && arm !== "advise")) continue;
        const run = { set: name, arm, id: one.id, group: one.group, ...(await runCase(set, one, how)) };
        runs.push(run);
        if (options.verbose)
          console.log(`       ${run.isRight ? "right" : "wrong"} ${arm} ${one.id} ${one.group}: ${run.answer}`);
      }
    }
  }

  const memory = runsArm("mem0") && (await mem0(set, embed, model));
  if (memory.note) console.log(`     ${memory.note}`);
  const retrieve = runsArm("nearest") && (await nearest(set, embed));
  await runArms({
    alone: {},
    advise: { isOverrule: true },
    nearest: { prompt: retrieve },
    mem0: { prompt: memory.prompt },
  });
  // A note only advises.
  if (runsArm("verify") && lessons.every(({ form }) => form !== "note")) {
    await raiseToVerify(overrule, set, lessons);
    await runArms({ verify: { isOverrule: true } });
  }
  await runArms({ playbook: { prompt: playbook(set, lessons) } });
}

printResults(runs);
const { requests, seconds } = model.cost();
console.log(`     ${requests} distinct requests took the model ${(seconds / 60).toFixed(1)} minutes.`);
model.stop();
await overrule.close();
