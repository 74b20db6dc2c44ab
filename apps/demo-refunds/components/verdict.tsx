"use client";

import type { DecisionState } from "overrule/react";
import { useRef, useState } from "react";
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
  /** The signed-in person may decide it now. */
  open: boolean;
  decision: DecisionState<typeof refund>;
}

/** The desk's own buttons. They never answer the agent, and what they decide is still paired with its proposal. */
export function Verdict({ orderId, entry, open, decision }: Props) {
  const section = useRef<HTMLElement>(null);
  const [refusal, setRefusal] = useState<string>();

  async function decideHere(outcome: Outcome) {
    const problem = await decide(orderId, { decision: outcome });
    setRefusal(problem);
    if (!problem) decision.override({ decision: outcome });
  }

  const outcomes = (Object.keys(BUTTONS) as Outcome[]).filter((outcome) => outcome !== entry?.outcome);
  // The button that was pressed is about to be replaced, and would take the focus with it.
  const keepFocus = () => section.current?.focus();
  return (
    <section ref={section} tabIndex={-1} aria-label="Decision" onSubmit={keepFocus}>
      {entry && (
        <form className="outcome" data-outcome={entry.outcome} action={() => reopen(orderId).then(decision.undo)}>
          <span role="status">
            {OUTCOMES[entry.outcome]} by {entry.by}
            {entry.outcome === "approve" && entry.payment === "store_credit" && ", as store credit"}
            {entry.outcome === "escalate" && (open ? ". It is yours to decide." : ". A manager decides it next.")}
          </span>
          <button type="submit" className="ovr-button">
            Reopen
          </button>
        </form>
      )}
      {open && (
        <form className="ovr ovr-actions">
          {outcomes.map((outcome) => (
            <button key={outcome} type="submit" className="ovr-button" formAction={() => decideHere(outcome)}>
              {BUTTONS[outcome]}
            </button>
          ))}
        </form>
      )}
      {refusal && <p role="alert">{refusal}</p>}
    </section>
  );
}
