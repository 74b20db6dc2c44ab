import type { History } from "../history/history.ts";
import type { Rows } from "../history/rows.ts";
import type { Outcomes } from "./outcomes.ts";
import { plus, type Split, surprise } from "./significance.ts";

const flipped = (split: Split) => ({ for: split.against, against: split.for });

/** Whether someone mostly decides against a lesson, and significantly more often than its supporters do. */
export function isDisputed(history: History, rows: Rows, { before, after }: Outcomes) {
  const byPerson = new Map<string, Split>();
  for (const row of rows) {
    const { actor } = history.about(row);
    if (actor === null || (after(row) && before(row))) continue;
    const split = byPerson.get(actor) ?? { for: 0, against: 0 };
    byPerson.set(actor, split);
    split[after(row) ? "for" : "against"]++;
  }
  const splits = [...byPerson.values()];
  const supporters = splits.filter((split) => split.for > 2 * split.against).reduce(plus, { for: 0, against: 0 });
  // Corrects for multiple comparisons: with more people, some differ by chance in either direction.
  const needed = 2 + 2 * Math.log2(splits.length);
  return splits.some(
    (own) =>
      own.against >= Math.max(2, 2 * own.for) && surprise(flipped(own), flipped(plus(own, supporters))) >= needed,
  );
}
