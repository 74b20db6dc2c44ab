import { OverruleError, type Version, type VersionRef } from "@overrule/core";
import { mutes } from "@overrule/db";
import { and, eq } from "drizzle-orm";
import { hasRole } from "../access/authenticate.ts";
import { record } from "../audit/record.ts";
import type { Context } from "../context.ts";
import { enrolOne } from "../privacy/people.ts";
import { end } from "./review.ts";
import { changingLessons, requireVersion } from "./versions.ts";

/** "Forget this". A reviewer suspends the lesson; anyone else stops it for themselves, which flags it. */
export async function forget(outer: Context, ref: VersionRef) {
  if (hasRole(outer.caller, ["reviewer"])) {
    await end(outer, "suspend", ref);
    return { outcome: "suspended" as const };
  }
  await changingLessons(outer, async (context) => {
    const { db, tenant, now, caller } = context;
    const person = caller.session && (await enrolOne(context, { hostId: caller.session.person }));
    if (!person)
      throw new OverruleError(403, "not_a_person", "Only a signed-in person can stop a lesson for themselves.");
    const { id, version } = await requireVersion(context, ref, "active");
    await db.insert(mutes).values({ tenant, lessonId: id, version, person, at: now }).onConflictDoNothing();
    await record(context, "lesson.muted", { lesson: id, version }, person);
  });
  return { outcome: "muted" as const };
}

export async function withoutMuted({ db, tenant }: Context, person: string, versions: readonly Version[]) {
  const muted = await db
    .select()
    .from(mutes)
    .where(and(eq(mutes.tenant, tenant), eq(mutes.person, person)));
  return versions.filter(({ id, version }) => !muted.some((mute) => mute.lessonId === id && mute.version === version));
}
