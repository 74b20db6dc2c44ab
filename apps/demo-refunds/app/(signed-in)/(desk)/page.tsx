import Link from "next/link";
import { NOTE_STORY } from "../../../support/stories.ts";

export default function Tour() {
  return (
    <main className="tour">
      <h2>Teach the agent in four steps</h2>
      <ol>
        <li>
          As the manager, allow capture and open <Link href="/orders/A-1041">A-1041</Link>. Press “Review this refund”,
          and the agent refuses. Press “Approve instead”, and give the reason “loyal customer, third late delivery”.
        </li>
        <li>Switch to the reviewer. Read the proposed lesson and its replay, and approve it.</li>
        <li>
          Back at the desk, press “Review this refund” on two more. The agent now approves{" "}
          <Link href="/orders/A-1043">A-1043</Link>, and still refuses the first-time customer’s{" "}
          <Link href="/orders/A-1044">A-1044</Link>.
        </li>
        <li>
          As the reviewer, withdraw the lesson. The agent refuses <Link href="/orders/A-1046">A-1046</Link>, as it did
          before.
        </li>
      </ol>
      <p>
        Then <Link href="/tickets">correct its tool calls</Link>: an edited argument, a swapped tool and an undo each
        become a lesson. So does{" "}
        <Link href={`/tickets/${NOTE_STORY.tickets.correct}`}>what you tell it in the chat</Link>.
      </p>
    </main>
  );
}
