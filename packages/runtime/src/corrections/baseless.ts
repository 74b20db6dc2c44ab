import { evidence } from "@overrule/db";
import { and, eq } from "drizzle-orm";
import type { Context } from "../context.ts";
import { setDoubt } from "../lessons/refresh.ts";
import { latestReplay } from "../lessons/replays.ts";
import { changingLessons, findVersions } from "../lessons/versions.ts";

/** The versions that have a correction as evidence. */
export const restingOn = ({ db, tenant }: Context, kind: string, traceId: string) =>
  db
    .select({ id: evidence.lessonId, version: evidence.version })
    .from(evidence)
    .where(and(eq(evidence.tenant, tenant), eq(evidence.kind, kind), eq(evidence.traceId, traceId)));

/** Flags those of the versions that are active with no evidence left. `refresh` clears the flag once there is some. */
export function flagBaseless(outer: Context, kind: string, versions: Awaited<ReturnType<typeof restingOn>>) {
  return changingLessons(outer, async (context) => {
    for (const row of await findVersions(context, { kind })) {
      if (row.status !== "active" || row.doubt) continue;
      if (!versions.some(({ id, version }) => id === row.id && version === row.version)) continue;
      if ((await latestReplay(context, row))?.result.corrections !== 0) continue;
      await setDoubt(context, row, "no_evidence");
    }
  });
}
