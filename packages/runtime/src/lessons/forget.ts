import { OverruleError, type VersionRef } from "@overrule/core";
import { mutes } from "@overrule/db";
import { hasRole } from "../access/authenticate.ts";
import { record } from "../audit/record.ts";
import type { Context } from "../context.ts";
import { enrolOne } from "../privacy/people.ts";
import { announceChange } from "../recall/announce.ts";
import { end } from "./end.ts";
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
    const { id, version, content } = await requireVersion(context, ref, "active");
    if (content.level === "gate")
      throw new OverruleError(403, "gate_needs_reviewer", `Lesson ${id} is a gate, which only a reviewer can stop.`);
    await db.insert(mutes).values({ tenant, lessonId: id, version, person, at: now }).onConflictDoNothing();
    await record(context, "lesson.muted", { lesson: id, version }, person);
    await announceChange(context);
  });
  return { outcome: "muted" as const };
}
