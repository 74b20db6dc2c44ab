import { killSwitches } from "@overrule/db";
import { and, eq, isNull } from "drizzle-orm";
import { requireReviewer, reviewerOf } from "../access/reviewer.ts";
import { record } from "../audit/record.ts";
import type { Context, Handlers } from "../context.ts";
import { currentKind } from "../kinds/kinds.ts";
import { changingLessons } from "../lessons/versions.ts";
import { namesOf } from "../privacy/people.ts";
import { announceChange } from "./announce.ts";

async function switchesOn(context: Context) {
  const rows = await context.db
    .select()
    .from(killSwitches)
    .where(eq(killSwitches.tenant, context.tenant))
    .orderBy(killSwitches.at);
  const nameOf = await namesOf(
    context,
    rows.map(({ person }) => person),
  );
  return {
    switches: rows.map(({ kind, why, at, person }) => ({ kind, why, at: at.toISOString(), by: nameOf(person) })),
  };
}

export const killSwitchRoutes: Handlers<"kill-switch"> = {
  "GET /v1/kill-switch": switchesOn,

  "POST /v1/kill-switch": (outer, { kind = null, on, why, as }) =>
    changingLessons(outer, async (context) => {
      const { db, tenant, now } = context;
      if (kind !== null) await currentKind(context, kind);
      // Turning the kill switch on needs no named reviewer. Turning it off does, like approving a
      // lesson.
      const person = await (on ? reviewerOf : requireReviewer)(context, as);
      const itself = and(
        eq(killSwitches.tenant, tenant),
        kind === null ? isNull(killSwitches.kind) : eq(killSwitches.kind, kind),
      );
      const isOn = (await db.$count(killSwitches, itself)) > 0;
      if (isOn !== on) {
        await (on
          ? db.insert(killSwitches).values({ tenant, kind, why, person, at: now })
          : db.delete(killSwitches).where(itself));
        await record(context, on ? "kill_switch.on" : "kill_switch.off", { kind, ...(on && { why }) }, person);
        await announceChange(context);
      }
      return switchesOn(context);
    }),
};
