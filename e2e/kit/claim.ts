import { AbstractAgent } from "@ag-ui/client";
import { defineKind } from "overrule";
import { from } from "rxjs";
import { z } from "zod";

export const claim = defineKind({
  name: "claim",
  tool: "decide_claim",
  fromTool: (args) => ({ action: args, caseId: args.claimId, rationale: args.why }),
  rejected: "refuse",
  facts: z.object({ total: z.number(), nights: z.int() }),
  action: z.object({ decision: z.enum(["pay", "refuse", "query"]), paid: z.number().max(900).optional() }),
  steps: { calendar: "open the calendar", ledger: "check the ledger" },
});

export const FACTS = { total: 900, nights: 5 };

export const caseOf = (id) => ({ id, facts: { ...FACTS, iban: "undeclared" }, names: ["Grace Hopper"] });

/** Proposes to pay the claim that the person names, and asks by interrupt where they say so. */
export class ClaimsAgent extends AbstractAgent {
  run({ threadId, runId, messages, resume }) {
    const last = messages.at(-1);
    // The lessons follow the person's words, on later lines.
    const [claimId, how] = last.role === "user" && !resume ? last.content.split("\n")[0].split(" ") : [];
    const toolCallId = `call-${claimId}`;
    const delta = JSON.stringify({ claimId, decision: "pay", paid: 900, why: "within the allowance" });
    const outcome = how && { type: "interrupt", interrupts: [{ id: "ask", reason: "tool_call", toolCallId }] };
    return from([
      { type: "RUN_STARTED", threadId, runId },
      claimId
        ? { type: "TOOL_CALL_CHUNK", toolCallId, toolCallName: "decide_claim", parentMessageId: runId, delta }
        : { type: "TEXT_MESSAGE_CHUNK", messageId: runId, delta: "Noted." },
      { type: "RUN_FINISHED", threadId, runId, outcome },
    ]);
  }
}
