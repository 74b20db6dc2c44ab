"use client";

import { useState } from "react";

async function simulate(onDay: (day: number) => void) {
  const response = await fetch("/api/simulation", { method: "POST" });
  if (!response.ok || !response.body) throw new Error(`The simulation answered ${response.status}.`);
  const reader = response.body.getReader();
  for (let read = await reader.read(); !read.done; read = await reader.read()) onDay(read.value.at(-1) ?? 0);
}

export function SimulateButton({ again, days }: { again: boolean; days: number }) {
  const [day, setDay] = useState<number>();
  const [hasFailed, setFailed] = useState(false);
  async function run() {
    setDay(0);
    setFailed(false);
    try {
      await simulate(setDay);
      location.hash = "#/results";
      location.reload();
    } catch {
      setDay(undefined);
      setFailed(true);
    }
  }
  return (
    <span className="ovr ovr-actions">
      {hasFailed && <span role="alert">The simulation stopped. Reload the page and try again.</span>}
      {day !== undefined && <progress aria-label="Days simulated" value={day} max={days} />}
      <button
        type="button"
        className="ovr-button"
        data-primary={!again || undefined}
        disabled={day !== undefined}
        onClick={run}
      >
        {day !== undefined
          ? `Day ${Math.min(day + 1, days)} of ${days}…`
          : again
            ? "Simulate again"
            : "Start the month"}
      </button>
    </span>
  );
}
