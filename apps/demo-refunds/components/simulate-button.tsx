"use client";

import { useTransition } from "react";
import { simulate } from "../simulation/actions.ts";

export function SimulateButton({ again }: { again: boolean }) {
  const [running, start] = useTransition();
  const run = () =>
    start(async () => {
      await simulate();
      location.hash = "#/results";
    });
  return (
    <span className="ovr">
      <button type="button" className="ovr-button" data-primary={!again || undefined} disabled={running} onClick={run}>
        {running ? "Simulating, which takes some seconds…" : again ? "Simulate again" : "Simulate a month"}
      </button>
    </span>
  );
}
