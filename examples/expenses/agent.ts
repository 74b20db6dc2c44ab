import { AbstractAgent, type BaseEvent, EventType, type RunAgentInput } from "@ag-ui/client";
import { type Observable, of } from "rxjs";
import { findClaim } from "./claims.ts";
import { type Action, expense, type Facts } from "./expense.ts";

/** Stands in for a model: it follows the written policy, and the lessons that the middleware puts in its context. */
export class ScriptedAgent extends AbstractAgent {
  run({ threadId, runId, state, context }: RunAgentInput): Observable<BaseEvent> {
    const claim = findClaim(state?.claimId);
    if (!claim) return of({ type: EventType.RUN_ERROR, message: "There is no such claim." });
    const lessons = context.find(({ description }) => description === "Approved lessons for this case");
    const delta = JSON.stringify(propose(claim.facts, lessons?.value ?? ""));
    return of(
      { type: EventType.RUN_STARTED, threadId, runId },
      { type: EventType.TOOL_CALL_CHUNK, toolCallId: runId, toolCallName: expense.tool, delta },
      { type: EventType.RUN_FINISHED, threadId, runId },
    );
  }
}

/** Reads lines such as "Do approve, with reimbursement at most $200". */
function propose({ amount, category, hasReceipt }: Facts, lessons: string): Action {
  const byPolicy = !hasReceipt || (category === "meal" && amount > 75) ? "reject" : "approve";
  const decision = lessons.match(/^Do +(approve|reject)/m)?.[1] ?? byPolicy;
  if (decision === "reject") return { decision };

  const [, cap, dollars, percent] = lessons.match(/^Do .*reimbursement (at most )?(?:\$([\d,.]+)|([\d.]+)%)/m) ?? [];
  const told = dollars ? Number(dollars.replaceAll(",", "")) : Math.round(amount * Number(percent ?? 100)) / 100;
  return { decision: "approve", reimbursement: cap ? Math.min(amount, told) : told };
}
