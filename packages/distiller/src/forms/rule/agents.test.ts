import { ABSENT, adviceOn, createCheck, createHistory, createRecall, defineAgent, NO_CALL } from "@overrule/core";
import { expect, it } from "vitest";
import { times } from "../../../../../test/expense.ts";
import { pick, seeded } from "../../../../../test/learning.ts";
import { learn } from "../../learn.ts";

const field = (name, type, rest = {}) => ({ name, type, nested: true, ...rest });
const id = (name) => field(name, "choice", { open: true, token: true });
const declared = defineAgent({ name: "release", acting: ["deploy", "schedule", "restart"] }).spec;
const agent = {
  ...declared,
  agent: {
    ...declared.agent,
    tools: ["deploy", "schedule", "restart", "drain"].map((name) => ({ name, arguments: [] })),
  },
  facts: [
    id("change.author_id"),
    id("change.approver_id"),
    field("change.files[].lines", "number"),
    field("change.env", "choice", { open: true, choices: ["prod", "staging"] }),
    field("change.team", "choice", { open: true, choices: ["web"] }),
    field("change.frozen", "boolean"),
  ],
  parameters: [field("percent", "number"), id("notify_id")],
};

/** Calls of `tool`. `review` returns what the person decided, or `[decided, rest of the trace]`, or nothing to accept. */
function calls(count, tool, review, seed = 1) {
  const random = seeded(seed);
  return times(count, (index) => {
    const facts = {
      "change.author_id": "#1",
      "change.approver_id": random() < 0.12 ? "#1" : "#2",
      "change.files[].lines": times(1 + Math.floor(random() * 4), () => 10 * Math.ceil(random() * 20)),
      "change.env": pick(random, ["prod", "staging"]),
      "change.team": pick(random, ["web", "web", "?k3x9"]),
      "change.frozen": random() < 0.2,
    };
    const proposed = {
      decision: tool,
      percent: pick(random, [25, 50, 100]),
      notify_id: pick(random, ["#1", "#1", "#3"]),
    };
    const called = random() < 0.7 ? ["drain"] : [];
    const steps = [...called.map((name) => ({ type: "tool", name })), { type: "proposal" }].map((step, at) => ({
      id: `${at}`,
      by: "agent",
      ...step,
    }));
    const [decided, rest] = [review({ facts, proposed, called, random, index }) || proposed].flat();
    return { id: `${tool}-${seed}-${index}`, facts, proposed, decided, steps, ...rest };
  });
}

const REFUSED = { decision: NO_CALL };
const RAN = [{ id: "p", by: "agent", type: "proposal", status: "done" }];

function candidatesFrom(traces) {
  const history = createHistory(agent);
  for (const trace of traces) history.put(trace);
  return learn(history, []).candidates;
}
const lessonsFrom = (traces) =>
  candidatesFrom(traces).flatMap(({ id, draft, replayed }) =>
    replayed.summary.verdict === "pass" ? { ...draft, id, version: 1 } : [],
  );

function policy({ facts, proposed, called }) {
  if (proposed.decision === "restart") return called.includes("drain") ? proposed : REFUSED;
  if (facts["change.approver_id"] === "#1") return REFUSED;
  if (facts["change.frozen"]) return { decision: "schedule" };
  const isLarge = facts["change.files[].lines"].reduce((sum, lines) => sum + lines) > 300;
  return { ...proposed, notify_id: "#1", ...(isLarge && { percent: 10 }) };
}

it("learns a refusal, a swap, two edits and a required step, which together decide new calls as people do", () => {
  const lessons = lessonsFrom([...calls(250, "deploy", policy), ...calls(40, "restart", policy)]);
  expect(lessons).toHaveLength(5);
  expect(lessons).toContainEqual(
    expect.objectContaining({
      trigger: [
        { fact: "proposed(decision)", op: "in", value: ["restart"] },
        { fact: "called(drain)", op: "is", value: false },
      ],
    }),
  );
  const recall = createRecall(agent, lessons);
  for (const { facts, proposed, decided, steps } of ["deploy", "restart"].flatMap((tool) =>
    calls(80, tool, policy, 2),
  )) {
    const called = steps.flatMap(({ name }) => name ?? []);
    expect(recall(facts, { actor: null, teams: [], proposed, called }).action ?? proposed).toEqual(decided);
  }
});

it("names no placeholder and no id in a lesson", () => {
  const review = ({ facts, proposed }) => (facts["change.team"] === "web" ? { ...proposed, notify_id: "#7" } : REFUSED);
  expect(JSON.stringify(candidatesFrom(calls(80, "deploy", review)).map(({ draft }) => draft))).not.toMatch(/[?#]/);
});

it("learns nothing from one tool being corrected more often than another", () => {
  for (let seed = 1; seed <= 6; seed++) {
    const often = calls(60, "deploy", ({ random }) => random() < 0.45 && REFUSED, seed);
    expect(lessonsFrom([...often, ...calls(300, "restart", () => undefined, seed)])).toEqual([]);
  }
});

it.each([
  ["have stood for long enough", (proposed) => proposed],
  ["may still be undone", () => null],
])("learns no refusal from 15 undos among 60 calls, where the others %s", (_, decided) => {
  const traces = calls(60, "deploy", ({ index }) => index % 4 === 0 && REFUSED).map((trace) =>
    trace.decided === REFUSED ? { ...trace, steps: [] } : { ...trace, decided: decided(trace.proposed), steps: RAN },
  );
  expect(lessonsFrom(traces)).toEqual([]);
  expect(candidatesFrom(traces).filter(({ draft }) => draft.trigger.length === 1)).toEqual([]);
});

it("learns from undos on the first day, with the calls that still stand as counterexamples", () => {
  const traces = calls(60, "deploy", ({ facts }) => facts["change.frozen"] && REFUSED).map((trace) =>
    trace.decided === REFUSED ? trace : { ...trace, decided: null, steps: RAN },
  );
  expect(lessonsFrom(traces).map(({ trigger }) => trigger[1])).toEqual([
    { fact: "change.frozen", op: "is", value: true },
  ]);
});

it("counts twenty runs on one record as one case, whatever each of them proposed and looked up", () => {
  const accepted = calls(60, "deploy", () => undefined).filter(({ facts }) => !facts["change.frozen"]);
  const facts = { ...accepted[0].facts, "change.frozen": true };
  const runs = (caseOf) =>
    calls(20, "deploy", ({ index }) => [REFUSED, { facts, caseId: caseOf(index) }], 2).map((trace, percent) => ({
      ...trace,
      proposed: { ...trace.proposed, percent },
    }));
  expect(lessonsFrom([...accepted, ...runs(() => "one record")])).toEqual([]);
  expect(lessonsFrom([...accepted, ...runs((index) => `record ${index}`)])).toHaveLength(1);
});

it("learns when to add an optional argument, and takes its absence for no cause of a refusal", () => {
  const isProd = ({ facts }) => facts["change.env"] === "prod";
  const traces = calls(200, "deploy", () => undefined).map((trace, index) => {
    const proposed = { decision: "deploy" };
    if (index % 5 === 0) return { ...trace, proposed, decided: REFUSED };
    if (!isProd(trace)) return { ...trace, proposed, decided: proposed };
    return { ...trace, proposed: { ...proposed, percent: ABSENT }, decided: { ...proposed, percent: 10 } };
  });
  const lessons = lessonsFrom(traces);
  expect(lessons).toHaveLength(1);
  const recall = createRecall(agent, lessons);
  const { check } = createCheck(agent, [{ ...lessons[0], level: "gate" }]);
  const proposed = { decision: "deploy" };
  for (const { facts } of traces.slice(0, 10)) {
    const wanted = isProd({ facts }) ? { ...proposed, percent: 10 } : proposed;
    expect(adviceOn(agent, facts, proposed, recall(facts, { actor: null, teams: [], proposed })).action).toEqual(
      wanted,
    );
    expect(check(facts, { proposed }).outcome).toBe(isProd({ facts }) ? "stopped" : "clear");
  }
});

it("says in its title when a refusal of every call does not hold", () => {
  const [lesson] = lessonsFrom(calls(80, "deploy", ({ facts }) => facts["change.frozen"] && REFUSED));
  const exceptions = [[{ fact: "change.env", op: "in", value: ["staging"] }]];
  const recall = createRecall(agent, [{ ...lesson, trigger: lesson.trigger.slice(0, 1), exceptions }]);
  const [{ title }] = recall({ "change.env": "prod" }).lessons;
  expect(title).toBe("Do not call deploy unless change env is staging");
});

it("leaves out of another tool's call a usual argument that people drop when they swap", () => {
  const tools = [{ name: "schedule", arguments: ["percent", "notify_id"] }];
  const history = createHistory({ ...agent, agent: { ...agent.agent, tools } });
  const swap = ({ facts, proposed }) => facts["change.frozen"] && { decision: "schedule", percent: proposed.percent };
  for (const trace of calls(100, "deploy", swap)) history.put(trace);
  expect(learn(history, []).candidates.map(({ draft }) => draft.action)).toMatchObject([
    { decision: "schedule", notify_id: { omit: true } },
  ]);
});
