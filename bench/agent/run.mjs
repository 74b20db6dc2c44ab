// What Overrule costs a live agent: watching its runs, and checking a call. See docs/performance.md.
import { deepStrictEqual, equal } from "node:assert/strict";
import { fileURLToPath } from "node:url";
import { AbstractAgent } from "@ag-ui/client";
import { build } from "esbuild";
import { defineAgent } from "overrule";
import { createOverrule } from "overrule/server";
import { from } from "rxjs";
import { withDatabase } from "../on-postgres.mjs";
import { inTurns, report } from "../report.mjs";
import { conversation, eventsOf, gates } from "./support.mjs";

// The reading of a call and the check itself are no public exports, so they are built from their source.
const contents = `
  export { agentFacts, createCheck } from "@overrule/core";
  export { readCall, traceOfCall } from "@overrule/events";`;
const stdin = { contents, resolveDir: fileURLToPath(new URL(".", import.meta.url)) };
const { outputFiles } = await build({ stdin, bundle: true, format: "esm", write: false });
const built = await import(`data:text/javascript,${encodeURIComponent(outputFiles[0].text)}`);
const { agentFacts, createCheck, readCall, traceOfCall } = built;

const agent = defineAgent({ name: "support" });

/** This process's processor time in milliseconds, which includes the runtime's and not the database's. */
async function cost(work, times = 1) {
  const start = process.cpuUsage();
  for (let round = 0; round < times; round++) await work();
  const { user, system } = process.cpuUsage(start);
  return (user + system) / 1000 / times;
}

class Playing extends AbstractAgent {
  run({ threadId, runId }) {
    return from([{ type: "RUN_STARTED", threadId, runId }, ...this.events, { type: "RUN_FINISHED", threadId, runId }]);
  }
}

let played = 100;

async function watching(overrule, what) {
  function play(tokens, isWatched) {
    const playing = Object.assign(new Playing(), { events: eventsOf(played++, tokens) });
    if (isWatched) playing.use(overrule.middleware({ request: new Request("http://host.test"), agent }));
    return cost(() => playing.runAgent());
  }
  for (const [tokens, rounds] of [
    [500, 60],
    [10_000, 15],
  ]) {
    const sides = [() => play(tokens, false), () => play(tokens, true)];
    await inTurns(rounds >> 2, ...sides);
    const [bare, watched] = await inTurns(rounds, ...sides);
    const added = (watched / bare - 1) * 100;
    const figures = `${watched.toFixed(0)} ms against the bare client's ${bare.toFixed(0)} ms`;
    report(added <= 10, `watching ${tokens} tokens, ${what}: ${figures}, ${added.toFixed(0)}% more (target 10%)`);
  }
}

async function checking(admin) {
  const [{ spec }] = (await admin("GET /v1/kinds", {})).kinds;
  const { check } = createCheck(spec, (await admin("GET /v1/lessons", { status: "active" })).lessons);
  const { calls, call } = conversation(1);
  const asking = { actor: null, teams: [], now: Date.now() };
  // New objects each time, so that no result has been parsed before.
  const read = (made = call) => readCall({ calls: calls.map((each) => ({ ...each })) }, made);
  const inProcess = ({ facts, proposed, called }) =>
    check(agentFacts(spec, facts), { proposed, tools: called }, asking);
  const overApi = ({ facts, proposed, called: tools }) =>
    admin("POST /v1/check", { kind: agent.name, facts, proposed, tools });
  const large = read({ ...call, arguments: { ...call.arguments, amount: 20_000 } });
  for (const checker of [overApi, inProcess]) {
    deepStrictEqual((await checker(read())).objections.slice(0, 1), []);
    equal((await checker(large)).objections[0].cause, "contradicts");
  }
  const reading = read();
  const sides = [
    () => calls.map(({ result }) => JSON.parse(result)),
    () => inProcess(reading),
    () => inProcess(read()),
    () => overApi(read()),
  ].map((work) => () => cost(work, 200));
  await inTurns(5, ...sides);
  const [parsing, ...checks] = await inTurns(11, ...sides);
  const size = calls.reduce((sum, { result }) => sum + result.length, 0);
  console.log(`     parsing the run's six results, ${size} characters: ${(parsing * 1000).toFixed(0)} µs`);
  for (const [index, what] of ["given the facts", "with finding the facts", "with that and the API"].entries()) {
    const ratio = checks[index] / parsing;
    const figures = `${(checks[index] * 1000).toFixed(0)} µs, ${ratio.toFixed(1)} times as long`;
    report(ratio <= 5, `a check against 100 gates, ${what}: ${figures} (target 5)`);
  }
}

await withDatabase(async ({ url }) => {
  const overrule = createOverrule({
    agents: [agent],
    database: { url },
    identify: () => ({ person: "ada", roles: ["capture"], basis: "contract" }),
    onError: (error) => report(false, error.message),
  });
  const admin = overrule.client();
  try {
    const traces = Array.from({ length: 30 }, (_, n) => {
      const { calls, call } = conversation(n);
      return traceOfCall(agent.name, `t${n}`, readCall({ calls }, call), { outcome: "accepted", actor: "ada" });
    });
    await admin("POST /v1/traces", { traces });
    const lessons = [];
    for (const lesson of gates(100))
      lessons.push((await admin("POST /v1/lessons", { kind: agent.name, lesson })).lesson);
    await admin("POST /v1/lessons/approve", { lessons, lawful: true, acceptThin: true, as: "Reviewer" });
    await checking(admin);
    await watching(overrule, "100 gates");
    await admin("POST /v1/kill-switch", { on: true, as: "Reviewer" });
    await watching(overrule, "no lessons");
  } finally {
    await overrule.close();
  }
});
