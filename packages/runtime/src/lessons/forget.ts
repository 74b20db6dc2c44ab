import { OverruleError, type SignedIn, type VersionRef } from "@overrule/core";
import { mutes } from "@overrule/db";
import { and, eq } from "drizzle-orm";
import { hasRole } from "../access/roles.ts";
import { record } from "../audit/record.ts";
import type { Context } from "../context.ts";
import { requireSignedIn } from "../privacy/consent.ts";
import { enrolOne, findPerson } from "../privacy/people.ts";
import { announceChange } from "../recall/announce.ts";
import { end } from "./end.ts";
import { hasUnreviewedMutes } from "./mutes.ts";
import { setDoubt } from "./refresh.ts";
import { ofVersion } from "./replays.ts";
import { changingLessons, requireVersion } from "./versions.ts";

type Input = VersionRef & Partial<SignedIn>;

const notAPerson = () =>
  new OverruleError(403, "not_a_person", "Only a signed-in person can turn a lesson off or on for themselves.");

/** "Forget this". A reviewer suspends the lesson; anyone else stops it for themselves, which flags it. */
export async function forget(outer: Context, ref: Input) {
  requireSignedIn(outer.caller, ref);
  if (hasRole(outer.caller, ["reviewer"])) {
    await end(outer, "suspend", ref);
    return { outcome: "suspended" as const };
  }
  await changingLessons(outer, async (context) => {
    const { db, tenant, now, caller } = context;
    const person = caller.session && (await enrolOne(context, { hostId: caller.session.person }));
    if (!person) throw notAPerson();
    const row = await requireVersion(context, ref, "active");
    const { id, version, content } = row;
    if (content.level === "gate")
      throw new OverruleError(403, "gate_needs_reviewer", `Lesson ${id} is a gate, which only a reviewer can stop.`);
    const mute = { tenant, lessonId: id, version, person, at: now };
    const added = await db.insert(mutes).values(mute).onConflictDoNothing().returning();
    if (added.length === 0) return;
    await record(context, "lesson.muted", { lesson: id, version }, person);
    if (!row.doubt) await setDoubt(context, row, "muted");
    await announceChange(context);
  });
  return { outcome: "muted" as const };
}

/** Undoes the caller's own "forget this". The flag is cleared when no unreviewed mute remains. */
export async function unmute(outer: Context, ref: Input) {
  requireSignedIn(outer.caller, ref);
  await changingLessons(outer, async (context) => {
    if (!context.caller.session) throw notAPerson();
    const person = await findPerson(context, context.caller.session.person);
    const row = await requireVersion(context, ref);
    if (!person) return;
    const own = and(ofVersion(mutes, context.tenant, row), eq(mutes.person, person.id));
    if ((await context.db.delete(mutes).where(own).returning()).length === 0) return;
    await record(context, "lesson.unmuted", { lesson: row.id, version: row.version }, person.id);
    if (row.doubt === "muted" && !(await hasUnreviewedMutes(context, row))) await setDoubt(context, row, null);
    await announceChange(context);
  });
  return {};
}
