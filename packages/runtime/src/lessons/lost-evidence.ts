import { type Draft, isWorthProposing, keep, type Replay, type Replayed, settledByEdits } from "@overrule/core";
import { handlerOf } from "../forms/index.ts";
import type { Trial } from "./trial.ts";
import { asVersion } from "./versions.ts";

/**
 * Whether an active version has lost its last correction since the previous replay. False for a
 * version that was approved with none. A revision's first replay was relative to the version that
 * it replaced, so zero corrections is not a loss while decisions still agree with it.
 */
export const hasLostLastCorrection = (last: Replay | undefined, { corrections, agrees }: Replay) =>
  last !== undefined && last.corrections > 0 && corrections === 0 && (last.comparedWith === null || agrees === 0);

/** Whether a distiller's proposal has lost so much of its evidence that it would not be proposed today. */
export function hasTooLittleEvidence(
  { history, versions }: Trial,
  content: Draft,
  last: Replay | undefined,
  now: Replayed,
) {
  const hasShrunk =
    last !== undefined &&
    (now.summary.corrections < last.corrections || now.summary.comparedWith !== last.comparedWith);
  if (!hasShrunk) return false;
  if (handlerOf(content).blockOnLearned?.(now.summary)) return true;
  if (!handlerOf(content).needsMinimumEvidence) return now.evidence.length === 0;
  // A reviewer's edit applies again if the decision that contradicted it is gone.
  const known = versions.map((row) => {
    const { status, cause, origin, proposedAt } = row;
    return { ...asVersion(row), status, cause, origin, proposedAt: proposedAt.toISOString() };
  });
  const settled = new Set(settledByEdits(history, known).flatMap((rows) => [...rows]));
  const open = keep(now.evidence, (row) => !settled.has(row));
  return !isWorthProposing(history, content, open);
}
