import Link from "next/link";
import { ChatConsent } from "overrule/react";
import { reviewThenOpen } from "../desk/actions.ts";
import { NOTE_STORY } from "../support/stories.ts";

/** What to try on a ticket that belongs to the guided note. */
export function NoteGuide({ ticketId }: { ticketId: string }) {
  const { title, tickets, instructions } = NOTE_STORY;
  if (!Object.values(tickets).includes(ticketId)) return null;
  return (
    <section className="guide" aria-label="Guide">
      <h3>Try it: {title.toLowerCase()}</h3>
      <ChatConsent />
      {ticketId === tickets.first && (
        <ol>
          <li>With capture allowed, press “Allow chat capture”, and then “Draft a reply”.</li>
          <li>
            The draft promises a day. Tell the agent “<span className="copyable">{instructions.first}</span>”
          </li>
          <li>
            <Link href={`/tickets/${tickets.again}`}>Open another ticket</Link>
          </li>
        </ol>
      )}
      {ticketId === tickets.again && (
        <ol>
          <li>Press “Draft a reply”. This is a new conversation, so the agent promises a day again.</li>
          <li>
            Tell it “<span className="copyable">{instructions.again}</span>” What is said twice is proposed as a note.
          </li>
          <li>
            <form action={reviewThenOpen.bind(null, tickets.changed)}>
              <button type="submit" className="ovr-link">
                Approve the lesson as the reviewer
              </button>
            </form>
          </li>
        </ol>
      )}
      {ticketId === tickets.changed && (
        <p>
          Press “Draft a reply”. With the note approved, the agent promises no day, and nobody has to say so. Results,
          in the console, counts the times that anyone still does.
        </p>
      )}
    </section>
  );
}
