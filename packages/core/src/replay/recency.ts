import { DAY_MS } from "../days.ts";
import type { History } from "../history/history.ts";
import type { Rows } from "../history/rows.ts";
import { staleAfterDays } from "../kind/spec.ts";
import type { Outcomes } from "./outcomes.ts";
import type { Split } from "./significance.ts";

/**
 * Counts the decisions that a lesson gets right and those that it breaks, with exponential decay. The newest has weight
 * 1, and the half-life is the kind's `staleAfterDays`.
 */
export function byRecency(history: History, rows: Rows, { before, after }: Outcomes): Split {
  const halfLife = staleAfterDays(history.kind) * DAY_MS;
  const newest = rows.reduce((latest, row) => Math.max(latest, history.timeOf(row)), -Infinity);
  const split = { for: 0, against: 0 };
  for (const row of rows) {
    const weight = 2 ** ((history.timeOf(row) - newest) / halfLife);
    if (after(row)) split.for += weight;
    else if (before(row)) split.against += weight;
  }
  return split;
}
