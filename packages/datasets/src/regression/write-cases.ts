import { type Client, eachTrace } from "@overrule/client";
import {
  type Action,
  blockOnFact,
  type Facts,
  isCorrection,
  isOneOff,
  isPlaceholder,
  type KindSpec,
  renameCase,
  type Scalar,
  sameAction,
  situationOf,
  type Trace,
  type Version,
} from "@overrule/core";
import { CASE_FORMAT, createCaseRunner, type TestCase } from "./cases.ts";

/** Of the corrections, and again of the accepted decisions. The newest are kept. */
const MAX_CASES = 1000;

/**
 * A trace as a case that names nobody and quotes nobody. A text or an identifier becomes a stand-in, so that lessons
 * which compare two of them still can. A fact that no lesson may read in any way is left out.
 */
function caseOf(kind: KindSpec, trace: Trace, decided: Action): TestCase {
  const standIns = new Map<Scalar, string>();
  const standIn = (value: Scalar | null) =>
    value === null ? null : (standIns.get(value) ?? standIns.set(value, `#${standIns.size + 1}`).get(value) ?? null);
  function minimized(fields: KindSpec["facts"], values: Facts) {
    const entries = fields.flatMap((field): [string, unknown][] => {
      const value = Object.hasOwn(values, field.name) ? values[field.name] : undefined;
      if (value === undefined || blockOnFact(kind, field, true)) return [];
      if (field.token || !blockOnFact(kind, field)) return [[field.name, value]];
      return [[field.name, Array.isArray(value) ? value.map(standIn) : standIn(value)]];
    });
    return Object.fromEntries(entries) as Facts;
  }
  const parameters = kind.parameters.filter(({ type }) => type !== "text");
  const action = (given: Action) => ({ decision: given.decision, ...minimized(parameters, given) });
  const { now, called } = situationOf(trace);
  const known = Object.entries(action(decided)).filter(([, value]) => ![value].flat().some(isPlaceholder));
  return {
    at: now === undefined ? undefined : new Date(now).toISOString(),
    teams: trace.teams.length > 0 ? trace.teams : undefined,
    facts: minimized(kind.facts, trace.facts ?? {}),
    proposed: trace.proposed ? action(trace.proposed) : undefined,
    called: called && [...called],
    expected: Object.fromEntries(known) as Action,
  };
}

/**
 * A regression suite from stored decisions: the corrections that the lessons get right, and the accepted decisions that
 * they must not break. `unlearned` counts the decisions that the lessons get wrong today, which are left out.
 */
export async function casesFromHistory(client: Client, kind: KindSpec, lessons: readonly Version[]) {
  const run = createCaseRunner(kind, lessons);
  const found = { corrections: new Map<string, TestCase>(), accepted: new Map<string, TestCase>() };
  let unlearned = 0;
  for await (const stored of eachTrace(client, { kind: kind.name })) {
    const trace = renameCase(kind, stored);
    const { facts, proposed, decided } = trace;
    if (!facts || !decided || trace.notEvidence || trace.oneOff || isOneOff(kind, trace.reason)) continue;
    const isAccepted = !!proposed && sameAction(proposed, decided);
    if (isAccepted && isCorrection(trace)) continue;
    const whole = { ...caseOf(kind, trace, decided), optional: isAccepted || undefined };
    // Where the lessons give the decision but not its parameters, the decision alone is worth keeping.
    const passing = [whole, { ...whole, expected: { decision: decided.decision } }]
      .slice(0, isAccepted || proposed?.decision === decided.decision ? 1 : 2)
      .find((one) => run({ ...one, line: 0 }).passed);
    if (!passing) {
      unlearned++;
      continue;
    }
    const cases = isAccepted ? found.accepted : found.corrections;
    cases.set(JSON.stringify({ ...passing, at: passing.at?.slice(0, 10) }), passing);
    if (cases.size > MAX_CASES) cases.delete(cases.keys().next().value as string);
  }
  const lines = [...found.corrections.values(), ...found.accepted.values()].map((one) =>
    JSON.stringify({ format: CASE_FORMAT, ...one }),
  );
  return { lines, corrections: found.corrections.size, accepted: found.accepted.size, unlearned };
}
