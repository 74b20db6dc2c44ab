import Link from "next/link";

export default function UnknownTicket() {
  return (
    <main className="notice">
      <h2>There is no such ticket</h2>
      <p>Check the number in the address, or choose a ticket from the queue.</p>
      <Link href="/tickets">Back to the tickets</Link>
    </main>
  );
}
