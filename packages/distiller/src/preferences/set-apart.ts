import type { Client } from "@overrule/client";
import { keep, restsOn } from "@overrule/core";
import type { Learned } from "../learn.ts";
import { flagFor } from "../lessons/flags.ts";
import type { Candidate, ExistingLessons } from "../lessons/known.ts";
import { findPersonal } from "./find.ts";

const passes = ({ replayed }: Candidate) => replayed.summary.verdict === "pass";

/** The preferences in a history, except those whose corrections already support a passing lesson for everyone. */
export function preferencesIn(existing: ExistingLessons, candidates: readonly Candidate[] = []) {
  const found = findPersonal(existing.history, existing.active);
  if (found.length === 0) return found;
  const passing = [
    ...candidates.filter(passes).map(({ replayed }) => replayed),
    ...existing.pending
      .filter(({ replay }) => replay.verdict === "pass")
      .map((lesson) => existing.replayOfPending(lesson)),
  ];
  const taught = new Set(passing.flatMap(({ evidence }) => [...evidence]));
  // A preference for a step is independent of other corrections, so it is always kept.
  return found.filter(({ habit, evidence }) => habit.steps.length > 0 || !restsOn(evidence, taught));
}

/** Takes one person's habits out of what was learned for the team: they make no lesson, and no flag. */
export function setApart(existing: ExistingLessons, learned: Learned) {
  const { history } = existing;
  const personal = preferencesIn(existing, learned.candidates);
  if (personal.length === 0) return { ...learned, personal };
  const evidenceOf = (some: typeof personal) => new Set(some.flatMap(({ evidence }) => [...evidence]));
  const changed = evidenceOf(personal.filter(({ habit }) => habit.steps.length === 0));
  const stepped = evidenceOf(personal.filter(({ habit }) => habit.steps.length > 0));
  const isPersonal = ({ action, steps }: Candidate["draft"], rows: Int32Array) =>
    restsOn(rows, steps.length > 0 && action.decision === null ? stepped : changed);

  const unexplained = keep(learned.unexplained, (row) => !changed.has(row));
  const flags = learned.flags.filter(({ type, lesson, traceIds }) => {
    const rows = Int32Array.from(traceIds.flatMap((id) => history.rowOf(id) ?? []));
    return type !== "ambiguous" && !(type === "disagreement" && lesson && isPersonal(lesson, rows));
  });
  return {
    ...learned,
    personal,
    unexplained,
    candidates: learned.candidates.filter((one) => passes(one) || !isPersonal(one.draft, one.replayed.evidence)),
    flags: [...flags, ...flagFor(history, "ambiguous", unexplained)],
  };
}

export async function proposePreferences(client: Client, kind: string, personal: ReturnType<typeof preferencesIn>) {
  for (const { actor, habit } of personal) await client("POST /v1/preferences", { kind, actor, habit });
}
