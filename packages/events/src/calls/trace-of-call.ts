import { type Action, absentAt, isEmptiedIn, isEmptyList, NO_CALL, type Step, type TraceInput } from "@overrule/core";
import type { CallReading } from "./read-call.ts";
import type { ToolCall } from "./run.ts";

type Reading = Omit<CallReading, "callOf">;

/** Who answered, and why. */
export interface Reviewer {
  actor?: string | null;
  actorName?: string | null;
  reason?: string | null;
  /** The person said "just this once". */
  oneOff?: boolean | null;
}

/**
 * What became of a call. It is `waiting` for a person, or the agent `ran` it itself. An `edited` one gives the call that
 * ran instead, which may be another tool's. An `unproposed` one is a person's own, which the agent never proposed.
 */
export type Review = Reviewer &
  (
    | { outcome: "accepted" | "rejected" | "undone" | "ran" | "waiting" | "unproposed" }
    | { outcome: "edited"; call: ToolCall }
  );

/** An undo replaces an answer, and an answer replaces the lack of one, in whatever order they arrive. */
const REVISIONS = { waiting: 0, ran: 0, accepted: 1, rejected: 1, edited: 1, unproposed: 1, undone: 2 };

const answerStep = (outcome: string): Step => ({ id: outcome, by: "person", type: "decision", name: outcome });

/** An argument that only one side gives would otherwise count as no difference. */
const withAbsent = (action: Action, other: Action, names = Object.keys(other)): Action =>
  action.decision === other.decision
    ? {
        ...Object.fromEntries(names.map((name) => [name, absentAt(name)])),
        ...action,
      }
    : action;

function sidesOf({ proposed, actionOf }: Reading, review: Review): Pick<TraceInput, "proposed" | "decided"> {
  switch (review.outcome) {
    case "waiting":
      return { proposed };
    case "accepted":
    case "ran":
      return { proposed, decided: proposed };
    case "rejected":
    case "undone":
      return { proposed, decided: { decision: NO_CALL } };
    case "unproposed":
      return { proposed: { decision: NO_CALL }, decided: proposed };
    case "edited": {
      const decided = actionOf(review.call);
      // To empty a list of objects, or to fill an empty one, leaves nothing out.
      const isFilled = (name: string) =>
        isEmptyList(proposed[name]) && Object.keys(decided).some((key) => key.startsWith(name));
      const names = Object.keys(proposed).filter((name) => !isEmptiedIn(decided, name) && !isFilled(name));
      return { proposed: withAbsent(proposed, decided), decided: withAbsent(decided, proposed, names) };
    }
  }
}

/** The trace of one call. Send the same `id` again when more is known. `at` is when the call was proposed. */
export function traceOfCall(
  agent: string,
  id: string,
  reading: Reading,
  review: Review,
  { at, subject }: { at?: string; subject?: string | null } = {},
): TraceInput {
  const { outcome, actor, actorName, reason, oneOff } = review;
  const isAnswered = REVISIONS[outcome] > 0;
  const proposal: Step = { id: "proposal", by: "agent", type: "proposal", name: reading.proposed.decision };
  const steps: Step[] = [
    ...reading.called.map((name, index): Step => ({ id: `${index}`, by: "agent", type: "tool", name, status: "done" })),
    ...(outcome === "unproposed" ? [] : [outcome === "ran" ? { ...proposal, status: "done" as const } : proposal]),
    ...(isAnswered ? [answerStep(outcome)] : []),
  ];
  return {
    id,
    kind: agent,
    caseId: reading.caseId,
    subject,
    facts: reading.facts,
    ...sidesOf(reading, review),
    ...(isAnswered && { actor, actorName, reason, oneOff, names: reason ? reading.names : undefined }),
    steps,
    revision: REVISIONS[outcome],
    decidedAt: at,
  };
}

/** The undo of a call whose trace was already sent, for when its run is no longer available. */
export const undoOfCall = (
  agent: string,
  id: string,
  { actor, actorName, reason, oneOff }: Reviewer = {},
): TraceInput => ({
  id,
  kind: agent,
  decided: { decision: NO_CALL },
  actor,
  actorName,
  reason,
  oneOff,
  steps: [answerStep("undone")],
  revision: REVISIONS.undone,
});
