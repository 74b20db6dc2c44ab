import type { Half, Trace } from "@overrule/core";

type Stored = Half & Pick<Trace, "id" | "notEvidence"> & { otherIds: string[] };

export const isUndo = ({ decided, steps }: Half) => !decided && steps.some(({ type }) => type === "undo");

/** Whether a half takes back a decision that someone other than its sender made. */
export const reopensAnothers = (stored: Stored, half: Half) =>
  half.actor !== null &&
  isUndo(half) &&
  half.revision > stored.revision &&
  stored.decided !== null &&
  stored.actor !== null &&
  stored.actor !== half.actor;

/**
 * Nobody may wipe a colleague's decision and reason, so the trace is split in two. One keeps them, marked as not
 * evidence. The undo, and the next decision, go to the other, which has the same proposal.
 * Returns the new trace and the one that is open, which is the one that the sender's `id` leads to.
 */
export function splitOnReopen<One extends Stored>(stored: One, id: string) {
  const sharesId = [stored.id, ...stored.otherIds].includes(id);
  const copy = { ...stored, id: sharesId ? `reopened:${crypto.randomUUID()}` : id, otherIds: [] };
  const [kept, open]: [One, One] = sharesId ? [copy, stored] : [stored, copy];
  kept.notEvidence = "reopened";
  open.notEvidence = null;
  return { copy, open };
}
