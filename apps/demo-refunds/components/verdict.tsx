"use client";

import type { Decision } from "overrule/react";
import { useState } from "react";
import { decide, reopen } from "../desk/actions.ts";
import { OUTCOMES } from "../desk/format.ts";
import type { Entry } from "../desk/ledger.ts";
import type { Outcome, refund } from "../refund.ts";

const BUTTONS: Record<Outcome, string> = {
  approve: "Approve refund",
  deny: "Deny refund",
  escalate: "Escalate refund",
};

interface Props {
  orderId: string;
  entry?: Entry;
  decision: Decision<typeof refund>;
}

/** The desk's own buttons. They never answer the agent, and what they decide is still paired with its proposal. */
export function Verdict({ orderId, entry, decision }: Props) {
  const [refusal, setRefusal] = useState<string>();

  async function decideHere(outcome: Outcome) {
    const problem = await decide(orderId, { decision: outcome });
    setRefusal(problem);
    if (!problem) decision.override({ decision: outcome });
  }

  if (entry) {
    return (
      <form className="outcome" data-outcome={entry.outcome} action={() => reopen(orderId).then(decision.undo)}>
        <span role="status">
          {OUTCOMES[entry.outcome]} by {entry.by}
          {entry.outcome === "approve" && entry.payment === "store_credit" && ", as store credit"}
        </span>
        <button type="submit" className="ovr-button">
          Reopen
        </button>
      </form>
    );
  }
  return (
    <form className="ovr ovr-actions">
      {Object.entries(BUTTONS).map(([outcome, label]) => (
        <button key={outcome} type="submit" className="ovr-button" formAction={() => decideHere(outcome as Outcome)}>
          {label}
        </button>
      ))}
      {refusal && <p role="alert">{refusal}</p>}
    </form>
  );
}
