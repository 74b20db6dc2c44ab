"use client";

export default function Failed() {
  return (
    <main className="notice">
      <h1>The desk did not answer</h1>
      <p>Check your connection, and that the demo is still running.</p>
      <button type="button" className="ovr-button" onClick={() => location.reload()}>
        Try again
      </button>
    </main>
  );
}
