import { kinds, lessonVersions, removals } from "@overrule/db";
import { sql } from "drizzle-orm";
import type { Context } from "../context.ts";
import { prepareReplays, type Trial, trialFor } from "./trial.ts";
import { changingLessons } from "./versions.ts";

/**
 * The time budget of one transaction, which holds the lessons lock and the embedded database's only
 * connection.
 */
const SLICE_MS = 20;

/**
 * A fingerprint that changes when the kind or its lessons are written, or its traces are deleted.
 * `xmin` is the transaction that last wrote a row.
 */
async function changeFingerprint({ db, tenant }: Context, kind: string) {
  const writers = sql`count(*) || ' ' || coalesce(sum(xmin::text::bigint), 0)`;
  const [row] = await db
    .select({
      stamp: sql<string>`concat_ws(' ',
        (select ${writers} from ${kinds} where tenant = ${tenant} and name = ${kind}),
        (select ${writers} from ${lessonVersions} where tenant = ${tenant} and kind = ${kind}),
        (select max(seq) from ${removals} where tenant = ${tenant} and kind = ${kind}))`,
    })
    .from(sql`(select) as one`);
  return row?.stamp;
}

/**
 * Calls `step` until it returns false, in many short transactions under the lessons lock. If
 * another writer changes the lessons between two transactions, `step` gets a reloaded trial.
 */
export async function inShortTransactions(
  outer: Context,
  kind: string,
  step: (within: Context, trial: Trial) => Promise<boolean>,
) {
  // Taken before the trial is read, so that a concurrent change is detected.
  let stamp = await changeFingerprint(outer, kind);
  let trial = await trialFor(outer, kind);
  for (let hasMore = true; hasMore; ) {
    await prepareReplays(trial);
    await changingLessons(outer, async (context) => {
      if ((await changeFingerprint(context, kind)) !== stamp) {
        trial = await trialFor(context, kind);
        await prepareReplays(trial);
      }
      const until = performance.now() + SLICE_MS;
      do hasMore = await step(context, trial);
      while (hasMore && performance.now() < until);
      stamp = await changeFingerprint(context, kind);
    });
  }
}
