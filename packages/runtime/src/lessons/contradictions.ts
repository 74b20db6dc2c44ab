import { contradict, type Replay, type Scope, type Status, sentencesOf, type Version } from "@overrule/core";
import type { Trial } from "./trial.ts";
import { keyOf } from "./version-key.ts";
import { asVersion, type VersionRow } from "./versions.ts";

/** One person may be in any number of teams. */
export const scopesMayOverlap = (a: Scope, b: Scope) => a.type !== "person" || b.type !== "person" || a.id === b.id;

/** Those of `others` that may never be active beside the lesson: one of the two is a note, and they say opposite things. */
export const contradictedBy = ({ kind }: Trial, lesson: Version, others: readonly VersionRow[]) =>
  others.filter(
    (row) =>
      row.id !== lesson.id &&
      scopesMayOverlap(lesson.scope, row.content.scope) &&
      contradict(kind.spec, lesson, asVersion(row)),
  );

export const named = ({ kind }: Trial, row: VersionRow) => `${row.id} (${sentencesOf(kind.spec, row.content).title})`;

/**
 * Fails a note that contradicts an active lesson, or a stronger proposal, until a reviewer has withdrawn, rejected or
 * narrowed one of them. A proposal is stronger if it can be replayed, was said more often, or ties and came first.
 */
export function withContradictions(trial: Trial, lesson: Version, status: Status, summary: Replay): Replay {
  if (status === "active" || status === "rejected") return summary;
  const position = trial.versions.findIndex(({ id }) => id === lesson.id);
  const isStronger = (row: VersionRow, at: number) => {
    const said = trial.citations.get(keyOf(row))?.length ?? Infinity;
    return said > summary.corrections || (said === summary.corrections && (position < 0 || at < position));
  };
  const rivals = trial.versions.filter(
    (row, at) => row.status === "active" || (row.status === "proposed" && status === "proposed" && isStronger(row, at)),
  );
  const found = contradictedBy(trial, lesson, rivals);
  if (found.length === 0) return summary;
  // A stored replay outlives erasure, so it names the other lesson by its id alone.
  const notes = found.map(({ id, status: theirs }) =>
    theirs === "active"
      ? `It contradicts the active lesson ${id}. Withdraw that one, or say in “when not” where this one gives way.`
      : `It contradicts the proposed lesson ${id}, which has at least as much evidence. Reject one, or say in “when not” where this one gives way.`,
  );
  const contradicts = found.map(({ id, version }) => ({ id, version }));
  return { ...summary, verdict: "fail", contradicts, notes: [...notes, ...summary.notes] };
}
