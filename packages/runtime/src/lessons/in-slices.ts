import { kinds, lessonVersions, removals } from "@overrule/db";
import { sql } from "drizzle-orm";
import type { Context } from "../context.ts";
import { prepareReplays, type Trial, trialFor } from "./trial.ts";
import { changingLessons } from "./versions.ts";

/** How long one transaction may go on. It holds the lessons' lock, and the embedded database's only connection. */
const SLICE_MS = 20;

/** Differs once the kind or a version of its lessons is written, or traces are deleted. `xmin` is the row's last writer. */
async function stampOf({ db, tenant }: Context, kind: string) {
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
 * Calls `step` until it returns false, as the tenant's only writer of lessons, in many short transactions. Where
 * someone else has changed the lessons between two of them, `step` gets a trial that was read again.
 */
export async function inSlices(
  outer: Context,
  kind: string,
  step: (within: Context, trial: Trial) => Promise<boolean>,
) {
  // Before the trial is read, so that a change during the reading shows.
  let stamp = await stampOf(outer, kind);
  let trial = await trialFor(outer, kind);
  for (let hasMore = true; hasMore; ) {
    await prepareReplays(trial);
    await changingLessons(outer, async (context) => {
      if ((await stampOf(context, kind)) !== stamp) {
        trial = await trialFor(context, kind);
        await prepareReplays(trial);
      }
      const until = performance.now() + SLICE_MS;
      do hasMore = await step(context, trial);
      while (hasMore && performance.now() < until);
      stamp = await stampOf(context, kind);
    });
  }
}
