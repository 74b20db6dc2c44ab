import type { History, Proposals, Track } from "@overrule/core";

/**
 * What an agent with the table would have proposed, for the search for ordinary lessons to improve on. No decision
 * explains itself: each is foretold from those before it, and the first for a value from the second.
 */
export function underTable(history: History, proposals: Proposals, tracks: Iterable<Track>): Proposals {
  const under = [...proposals];
  for (const { rows, expected } of tracks) {
    const [, second] = rows;
    if (second === undefined) continue;
    rows.forEach((row, at) => {
      const decision = expected[at] ?? history.decided(second).decision;
      if (decision !== proposals[row]?.decision) under[row] = { decision };
    });
  }
  return under;
}
