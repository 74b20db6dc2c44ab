// Which of many lessons apply to a case, beside two rule engines with the same rules. See docs/performance.md.
import { deepStrictEqual } from "node:assert";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";
import { lessons } from "../lessons.mjs";
import { peer } from "../peers/load.mjs";
import { inTurns, report, timed } from "../report.mjs";
import { traces } from "../workflow.mjs";

// The matcher is no public export, so it is built from its source.
const source = fileURLToPath(new URL("../../packages/core/src/condition/matcher.ts", import.meta.url));
const { outputFiles } = await build({ entryPoints: [source], bundle: true, format: "esm", write: false });
const { createMatcher } = await import(`data:text/javascript,${encodeURIComponent(outputFiles[0].text)}`);

const numbered = (count) => lessons(count).map((lesson, id) => ({ ...lesson, id }));

function overrule(rules) {
  const match = createMatcher(rules);
  return (facts) => match(facts).applying.map(({ id }) => id);
}

function jsonRulesEngine(rules) {
  const OPERATORS = { is: "equal", in: "in", atLeast: "greaterThanInclusive", atMost: "lessThanInclusive" };
  const allOf = (conditions) => conditions.map(({ fact, op, value }) => ({ fact, operator: OPERATORS[op], value }));
  const engine = new (peer("json-rules-engine").Engine)(
    rules.map(({ id, trigger, exceptions }) => ({
      conditions: { all: [...allOf(trigger), ...exceptions.map((exception) => ({ not: { all: allOf(exception) } }))] },
      event: { type: "applies", params: { id } },
    })),
  );
  return async (facts) => (await engine.run(facts)).events.map(({ params }) => params.id);
}

/** One decision table with a column for each fact. An exception here has one condition, so it fits a cell. */
function zenEngine(rules) {
  const test = ({ op, value }, negated) => {
    if (op === "is") return String(value !== negated);
    if (op === "in") return `${negated ? "!= " : ""}${JSON.stringify(value[0])}`;
    return `${{ atLeast: [">=", "<"], atMost: ["<=", ">"] }[op][Number(negated)]} ${value}`;
  };
  const facts = [
    ...new Set(rules.flatMap(({ trigger, exceptions }) => [...trigger, ...exceptions.flat()].map(({ fact }) => fact))),
  ];
  const cells = (conditions, negated) => conditions.map((condition) => [condition.fact, test(condition, negated)]);
  const content = {
    hitPolicy: "collect",
    inputs: facts.map((fact) => ({ id: fact, name: fact, field: fact })),
    outputs: [{ id: "id", name: "id", field: "id" }],
    rules: rules.map(({ id, trigger, exceptions }) => ({
      _id: `${id}`,
      id: `${id}`,
      ...Object.fromEntries([
        ...facts.map((fact) => [fact, ""]),
        ...cells(trigger, false),
        ...cells(exceptions.flat(), true),
      ]),
    })),
  };
  const node = (id, type, rest) => ({ id, name: id, type, position: { x: 0, y: 0 }, ...rest });
  const decision = new (peer("@gorules/zen-engine").ZenEngine)().createDecision({
    nodes: [node("in", "inputNode"), node("table", "decisionTableNode", { content }), node("out", "outputNode")],
    edges: [
      { id: "a", sourceId: "in", targetId: "table" },
      { id: "b", sourceId: "table", targetId: "out" },
    ],
  });
  return async (facts) => (await decision.evaluate(facts)).result.map(({ id }) => id);
}

const cases = [...traces(20_000, 3)].map(({ facts }) => facts);
const rules = numbered(1000);
const [ours, json, zen, tenfold] = [
  overrule(rules),
  jsonRulesEngine(rules),
  zenEngine(rules),
  overrule(numbered(10_000)),
];

const CHECKED = 200;
let matches = 0;
for (const facts of cases.slice(0, CHECKED)) {
  matches += ours(facts).length;
  for (const other of [json, zen])
    deepStrictEqual(
      (await other(facts)).sort((a, b) => a - b),
      ours(facts),
    );
}
console.log(
  `All three give the same answers on ${CHECKED} cases, with ${(matches / CHECKED).toFixed(1)} lessons to a case.`,
);

const microseconds = (count, work) => async () => ((await timed(work)).seconds / count) * 1e6;
const direct = (match) => microseconds(cases.length, () => cases.forEach(match));
const awaited = (match, count) =>
  microseconds(count, async () => {
    for (const facts of cases.slice(0, count)) await match(facts);
  });
const [own, ofJson, ofZen, ownTenfold] = await inTurns(
  7,
  direct(ours),
  awaited(json, 20),
  awaited(zen, 300),
  direct(tenfold),
);

console.log(
  `Microseconds for a case: ${own.toFixed(2)}; json-rules-engine ${ofJson.toFixed(0)}; zen-engine ${ofZen.toFixed(0)}`,
);
report(ofJson / own >= 1000, `${(ofJson / own).toFixed(0)} times json-rules-engine (target 1,000)`);
report(ofZen / own >= 100, `${(ofZen / own).toFixed(0)} times zen-engine (target 100)`);
report(ownTenfold / own <= 10, `10,000 lessons take ${(ownTenfold / own).toFixed(1)} times as long (target 10)`);
