import type { History, Proposals, Track } from "@overrule/core";

/**
 * What an agent with the table would have proposed, for the search for ordinary lessons to improve on. No decision is
 * explained by a row that rests on that decision alone.
 */
export function underTable(history: History, proposals: Proposals, tracks: Iterable<Track>): Proposals {
  const under = [...proposals];
  const decisionOf = (row: number | undefined) => (row === undefined ? undefined : history.decided(row).decision);
  for (const { rows, expected, decision: last, since } of tracks) {
    const isConfirmed = rows.slice(since).filter((row) => decisionOf(row) === last).length > 1;
    rows.forEach((row, at) => {
      const isStart = decisionOf(row) === decisionOf(rows[at + 1]) && decisionOf(row) === expected[at + 2];
      const foretold = isStart ? decisionOf(row) : (expected[at] ?? decisionOf(rows[1]));
      const decision = isConfirmed && at >= since ? last : foretold;
      if (decision !== undefined && decision !== proposals[row]?.decision) under[row] = { decision };
    });
  }
  return under;
}
