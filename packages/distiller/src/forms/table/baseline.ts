import type { History, Proposals, Track } from "@overrule/core";

/**
 * The baseline that rules must improve on: what an agent with the table would have proposed. To avoid label leakage,
 * each decision is predicted from earlier ones, and a value's first decision from its second.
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
