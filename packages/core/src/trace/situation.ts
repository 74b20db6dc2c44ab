import type { Situation } from "../derived/situation.ts";
import type { Step, Trace } from "./trace.ts";

/**
 * When the agent made its proposal: a live trace is received with it, and an imported one only says when it was
 * decided. So a decision that waited a week for a person is replayed on the ages that the agent saw.
 */
export function proposedAt({ decidedAt, receivedAt }: Partial<Pick<Trace, "decidedAt" | "receivedAt">>) {
  const time = Math.min(decidedAt ? Date.parse(decidedAt) : Infinity, receivedAt ? Date.parse(receivedAt) : Infinity);
  return Number.isFinite(time) ? time : undefined;
}

/** The tools that the agent called before its proposal, and that did not fail. Undefined if its run was not recorded. */
export function calledFirst(steps: readonly Step[]) {
  if (!steps.some(({ by }) => by === "agent")) return undefined;
  const end = steps.findIndex(({ type }) => type === "proposal" || type === "decision");
  const calls = steps
    .slice(0, end === -1 ? undefined : end)
    .filter(({ by, type, status }) => by === "agent" && type === "tool" && status !== "failed");
  return [...new Set(calls.flatMap(({ name }) => name ?? []))];
}

/** A stored trace as it stood at its proposal. */
export const situationOf = (
  trace: Pick<Trace, "facts"> & Partial<Pick<Trace, "proposed" | "steps" | "decidedAt" | "receivedAt">>,
): Situation => ({
  facts: trace.facts ?? {},
  now: proposedAt(trace),
  proposed: trace.proposed ?? null,
  called: calledFirst(trace.steps ?? []),
});
