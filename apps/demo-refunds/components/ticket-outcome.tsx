"use client";

import { useReview } from "overrule/react";
import { type FormEvent, useRef, useState } from "react";
import type { TicketEntry } from "../desk/ledger.ts";
import { support } from "../support/agent.ts";
import type { Ticket } from "../support/tickets.ts";
import { useDesk } from "./use-desk.ts";

/** What was done about a ticket, with the desk's own Undo button. One call of `review` tells Overrule of an undo. */
export function TicketOutcome({ ticket, entry }: { ticket: Ticket; entry?: TicketEntry }) {
  const desk = useDesk();
  const review = useReview(support);
  const section = useRef<HTMLElement>(null);
  const [isAsking, setAsking] = useState(false);
  const [refusal, setRefusal] = useState<string>();
  const [undone, setUndone] = useState<string>();

  function close() {
    section.current?.focus();
    setAsking(false);
  }

  async function undo(event: FormEvent<HTMLFormElement>) {
    event.preventDefault();
    if (!entry) return;
    const reason = String(new FormData(event.currentTarget).get("reason")).trim() || undefined;
    const { threadId, callId, done } = entry;
    const problem = await desk.takeBack(ticket.id, callId);
    setRefusal(problem);
    if (problem) return;
    close();
    setUndone(done);
    await review({ outcome: "undone", threadId, callId, reason, names: [ticket.customer.name] });
  }

  return (
    <section ref={section} tabIndex={-1} aria-label="Outcome">
      <div className="outcome" data-outcome={entry ? "approve" : "none"}>
        <span role="status">
          {entry && `${entry.done}, ${entry.by ? `approved by ${entry.by}` : "by the agent itself"}`}
          {!entry && (undone ? `Undone: ${undone}` : "Nothing has been done yet")}
        </span>
        {entry && !isAsking && (
          <button type="button" className="ovr-button" onClick={() => setAsking(true)}>
            Undo
          </button>
        )}
      </div>
      {entry && isAsking && (
        <form className="ovr ovr-card" onSubmit={undo}>
          <label htmlFor="undo-reason">Why undo it? (optional)</label>
          {/* biome-ignore lint/a11y/noAutofocus: it replaces the button that had the focus */}
          <input id="undo-reason" name="reason" className="ovr-input" maxLength={500} autoComplete="off" autoFocus />
          <div className="ovr-actions">
            <button type="submit" className="ovr-button" data-primary>
              Undo it
            </button>
            <button type="button" className="ovr-button" onClick={close}>
              Keep it
            </button>
          </div>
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
