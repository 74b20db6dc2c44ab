import Link from "next/link";
import { reviewThenOpen } from "../desk/actions.ts";
import { NOTE_STORY, STORIES, storyOf } from "../support/stories.ts";

/** Leads to the console, which then offers `ticketId` to try the lesson on. */
export const ToReviewer = ({ ticketId }: { ticketId: string }) => (
  <form action={reviewThenOpen.bind(null, ticketId)}>
    <button type="submit" className="ovr-link">
      Approve the lesson as the reviewer
    </button>
  </form>
);

/** What to try on a ticket that belongs to one of the guided corrections. */
export function TicketGuide({ ticketId }: { ticketId: string }) {
  const story = storyOf(ticketId);
  if (!story) return null;
  const { correct, changed, unchanged } = story.tickets;
  const next = STORIES[STORIES.indexOf(story) + 1] ?? NOTE_STORY;
  return (
    <section className="guide" aria-label="Guide">
      <h3>Try it: {story.title.toLowerCase()}</h3>
      {ticketId === correct ? (
        <ol>
          <li>With capture allowed, press “Handle this ticket”.</li>
          <li>
            {story.correction} When asked why, write “<span className="copyable">{story.reason}</span>”, and confirm.
          </li>
          <li>
            <ToReviewer ticketId={changed} />
          </li>
        </ol>
      ) : (
        <>
          <p>Press “Handle this ticket”. {ticketId === changed ? story.changed : story.unchanged}</p>
          <p className="links">
            {ticketId === changed && (
              <Link href={`/tickets/${unchanged}`}>See a ticket that the lesson leaves alone</Link>
            )}
            <Link href={`/tickets/${next.tickets.correct}`}>Next: {next.title.toLowerCase()}</Link>
          </p>
        </>
      )}
    </section>
  );
}
