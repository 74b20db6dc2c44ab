import Link from "next/link";
import { NOTE_STORY } from "../support/stories.ts";
import { ToReviewer } from "./ticket-guide.tsx";

/** What to try on a ticket that belongs to the guided note. */
export function NoteGuide({ ticketId }: { ticketId: string }) {
  const { title, tickets, instructions } = NOTE_STORY;
  if (!Object.values(tickets).includes(ticketId)) return null;
  return (
    <section className="guide" aria-label="Guide">
      <h3>Try it: {title.toLowerCase()}</h3>
      {ticketId === tickets.correct && (
        <ol>
          <li>Allow capture, and then chat capture. Press “Draft a reply”.</li>
          <li>
            The draft promises Friday. Type “<span className="copyable">{instructions.first}</span>” The agent obeys, in
            this conversation only.
          </li>
          <li>
            <Link href={`/tickets/${tickets.again}`}>Open the next ticket</Link>
          </li>
        </ol>
      )}
      {ticketId === tickets.again && (
        <ol>
          <li>Press “Draft a reply”. This is a new conversation, so the agent promises Friday again.</li>
          <li>
            Type “<span className="copyable">{instructions.again}</span>” What you say in two conversations is proposed
            as a note.
          </li>
          <li>
            <ToReviewer ticketId={tickets.changed} />
          </li>
        </ol>
      )}
      {ticketId === tickets.changed ? (
        <>
          <p>Press “Draft a reply”. With the note approved, the agent promises no date, and nobody has to say so.</p>
          <p className="links">
            <Link href="/me">See what became of your corrections</Link>
          </p>
        </>
      ) : (
        <p className="muted">
          Or press “Teach” under a draft, and write it there. That needs no chat capture, and is proposed at once.
        </p>
      )}
    </section>
  );
}
