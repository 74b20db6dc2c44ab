import Link from "next/link";
import { NOTE_STORY, STORIES } from "../../../../support/stories.ts";

export default function TicketsTour() {
  return (
    <main className="tour">
      <h2>Correct the agent’s tool calls and replies</h2>
      <p>
        On tickets, the agent looks up the customer and the order. It asks before it refunds or exchanges, and it gives
        credit and cancels by itself. Overrule was told only this agent’s name, and finds the facts in the tools’
        results.
      </p>
      <ol>
        {[...STORIES, NOTE_STORY].map(({ title, summary, tickets }) => (
          <li key={title}>
            <Link href={`/tickets/${tickets.correct}`}>{title}</Link>. {summary}
          </li>
        ))}
      </ol>
    </main>
  );
}
