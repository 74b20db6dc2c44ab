import Link from "next/link";

export default function UnknownOrder() {
  return (
    <main className="notice">
      <h2>There is no such order</h2>
      <p>Check the number in the address, or choose an order from the queue.</p>
      <Link href="/">Back to the desk</Link>
    </main>
  );
}
