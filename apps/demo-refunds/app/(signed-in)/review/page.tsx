import { Console } from "overrule/console";
import { openAsManager } from "../../../desk/actions.ts";
import { findTicket } from "../../../support/tickets.ts";

export default async function Review({ searchParams }: { searchParams: Promise<{ ticket?: string }> }) {
  const next = findTicket((await searchParams).ticket);
  return (
    <>
      {next && (
        <aside className="guide" aria-label="Guide">
          <p>Your correction appears below as a proposed lesson within a few seconds. Read it, and approve it.</p>
          <form action={openAsManager.bind(null, next.id)}>
            <button type="submit" className="ovr-link">
              Then try {next.id} as the manager
            </button>
          </form>
        </aside>
      )}
      <main className="review">
        <Console endpoint="/api/overrule" />
      </main>
    </>
  );
}
