import Link from "next/link";

export default function UnknownPage() {
  return (
    <main className="notice">
      <h1>There is no such page</h1>
      <Link href="/">Back to the desk</Link>
    </main>
  );
}
