import { type Action, type Checked, firstAttemptValues, type KindSpec, type VersionRef } from "@overrule/core";

/** What may be stored of a check. Its first attempt keeps no text but the decision, which `scrub` redacts. */
export function admitCheck(kind: KindSpec, checked: Checked | null, scrub: (action: Action) => Action): Checked | null {
  if (!checked?.firstAttempt) return checked;
  const { proposed, objections } = checked.firstAttempt;
  const kept = { ...firstAttemptValues(kind, proposed), ...scrub({ decision: proposed.decision }) };
  return { ...checked, firstAttempt: { proposed: kept, objections } };
}

/** The agent read the lessons that objected to its first attempt, so following them is no new evidence for them. */
export function withObjecting(recalled: VersionRef[] | null, checked: Checked | null) {
  const objecting = checked?.firstAttempt?.objections.flatMap(({ lesson }) => lesson ?? []) ?? [];
  if (objecting.length === 0) return recalled;
  return [...new Map([...(recalled ?? []), ...objecting].map((ref) => [ref.id, ref])).values()].slice(0, 100);
}
