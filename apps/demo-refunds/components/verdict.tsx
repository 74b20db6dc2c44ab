"use client";

import type { DecisionState } from "overrule/react";
import { useRef, useState } from "react";
import { OUTCOMES } from "../desk/format.ts";
import type { Entry } from "../desk/ledger.ts";
import type { Outcome, refund } from "../refund.ts";
import { useDesk } from "./use-desk.ts";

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
  const desk = useDesk();
  const section = useRef<HTMLElement>(null);
  const [refusal, setRefusal] = useState<string>();
  /** The colleague whose decision the person is asked about reopening. */
  const [colleague, setColleague] = useState<string>();

  async function decideHere(outcome: Outcome) {
    const problem = await desk.decide(orderId, { decision: outcome });
    setRefusal(problem);
    if (problem) return;
    // The decision that this page remembers was reopened elsewhere, so even the same outcome is a new decision.
    if (!entry && decision.decided) decision.undo();
    decision.override({ decision: outcome });
  }

  async function reopen(decidedBy: string) {
    const problem = await desk.reopen(orderId, decidedBy);
    setRefusal(problem);
    setColleague(undefined);
    if (!problem) decision.undo();
  }

  const outcomes = (Object.keys(BUTTONS) as Outcome[]).filter((outcome) => outcome !== entry?.outcome);
  // The button that was pressed is about to be replaced, and would take the focus with it.
  const keepFocus = () => section.current?.focus();
  return (
    <section ref={section} tabIndex={-1} aria-label="Decision" onSubmit={keepFocus}>
      {entry && (
        <form
          className="outcome"
          data-outcome={entry.outcome}
          action={() => (entry.by === desk.staff.name ? reopen(entry.by) : setColleague(entry.by))}
        >
          <span role="status">
            {OUTCOMES[entry.outcome]} by {entry.by}
            {entry.outcome === "approve" && entry.payment === "store_credit" && ", as store credit"}
            {entry.outcome === "escalate" && (open ? ". It is yours to decide." : ". A manager decides it next.")}
          </span>
          {colleague !== entry.by && (
            <button type="submit" className="ovr-button">
              Reopen
            </button>
          )}
        </form>
      )}
      {entry && colleague === entry.by && (
        <form className="ovr ovr-warning">
          <p role="alert">
            Reopen {colleague}’s decision? It stays on record with its reason, but the agent no longer learns from it.
          </p>
          <div className="ovr-actions">
            <button type="submit" className="ovr-button" formAction={() => setColleague(undefined)}>
              Keep it
            </button>
            <button type="submit" className="ovr-button" formAction={() => reopen(colleague)}>
              Reopen it
            </button>
          </div>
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
      {refusal && (
        <p role="alert" className="problem">
          {refusal}
        </p>
      )}
    </section>
  );
}
