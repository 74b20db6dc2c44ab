import type { ParsedInput, Preference } from "@overrule/client";
import { OverruleError, type SignedIn } from "@overrule/core";
import { traces } from "@overrule/db";
import { eq } from "drizzle-orm";
import type { Context, Handlers } from "../context.ts";
import { currentKind, kindVersions } from "../kinds/kinds.ts";
import { mutedBy } from "../lessons/mutes.ts";
import { changingLessons } from "../lessons/versions.ts";
import { requireSignedIn } from "../privacy/consent.ts";
import { erase } from "../privacy/erase.ts";
import { countRecords, exportPage } from "../privacy/export.ts";
import { findPerson } from "../privacy/people.ts";
import { erasureOf } from "../privacy/tombstones.ts";
import { recentReasons } from "../traces/recent-reasons.ts";
import { unexplainedDecision } from "../traces/unexplained.ts";
import { admitHabit } from "./admit.ts";
import {
  findPreferences,
  type PreferenceRow,
  revisePreference,
  setPreferenceStatus,
  statusOf,
  unfitOf,
  unknownPreference,
  viewerFor,
} from "./stored.ts";

/** Always as an actor: a subject with the same id may be someone else. */
function me({ caller }: Context, expected: Partial<SignedIn>) {
  requireSignedIn(caller, expected);
  if (caller.session) return { part: "actor" as const, id: caller.session.person };
  throw new OverruleError(
    403,
    "not_a_person",
    "This is for a person themselves. Sign in, or use a key that stands for you: `overrule keys create --person`.",
  );
}

function changeOwn(
  outer: Context,
  { id, version, ...expected }: ParsedInput<"POST /v1/me/preferences/{id}/confirm">,
  change: (context: Context, row: PreferenceRow) => Promise<Preference>,
) {
  const who = me(outer, expected);
  return changingLessons(outer, async (context) => {
    const person = await findPerson(context, who.id);
    const [row] = person ? await findPreferences(context, { id, owner: person.id }) : [];
    if (!row) throw unknownPreference(id);
    if (statusOf(row) === "stopped")
      throw new OverruleError(
        409,
        "preference_stopped",
        `A reviewer stopped preference ${id}, so it can no longer be changed.`,
      );
    if (row.version !== version) {
      const message = `Preference ${id} changed meanwhile (version ${version}, now ${row.version}). Look at it again.`;
      throw new OverruleError(409, "preference_changed", message);
    }
    return change(context, row);
  });
}

export const meRoutes: Handlers<"me"> = {
  "GET /v1/me": async (context, expected) => {
    const who = me(context, expected);
    const person = await findPerson(context, who.id);
    return {
      id: who.id,
      name: person?.name ?? null,
      consentedAt: person?.consentedAt?.toISOString() ?? null,
      chatConsentedAt: person?.chatConsentedAt?.toISOString(),
      erasedAt: (await erasureOf(context, who))?.at.toISOString() ?? null,
      traces: person ? await context.db.$count(traces, eq(traces.actor, person.id)) : 0,
      records: person ? await countRecords(context, person.id) : {},
      preferences: person ? (await findPreferences(context, { owner: person.id })).map(await viewerFor(context)) : [],
      muted: person ? await mutedBy(context, person.id) : [],
    };
  },

  "GET /v1/me/reasons": async (context, expected) => {
    const person = await findPerson(context, me(context, expected).id);
    return { reasons: person ? await recentReasons(context, person.id) : {} };
  },

  "POST /v1/me/unexplained": async (context, { kind, caseId, ...expected }) => {
    const person = await findPerson(context, me(context, expected).id);
    return { decided: person ? await unexplainedDecision(context, person.id, kind, caseId) : null };
  },

  "POST /v1/me/preferences/{id}/confirm": (outer, seen) =>
    changeOwn(outer, seen, async (context, row) => {
      const unfit = unfitOf(await kindVersions(context), row);
      if (unfit)
        throw new OverruleError(409, "kind_changed", `Preference ${row.id} no longer fits. ${unfit} Edit it first.`);
      return setPreferenceStatus(context, row, "active", row.owner);
    }),

  "POST /v1/me/preferences/{id}/decline": (outer, seen) =>
    changeOwn(outer, seen, (context, row) => setPreferenceStatus(context, row, "declined", row.owner)),

  "POST /v1/me/preferences/{id}/edit": (outer, { habit, ...seen }) =>
    changeOwn(outer, seen, async (context, row) => {
      const kind = await currentKind(context, row.kind);
      const block = admitHabit(kind.spec, habit);
      if (block) throw new OverruleError(422, "blocked", `That change is blocked. ${block}`, "habit");
      return revisePreference(context, row, kind, habit);
    }),

  "POST /v1/me/export": async (context, { cursor, ...expected }) => {
    const who = me(context, expected);
    // An export is audited under the requester's name, which would store a person who was unknown
    // until now.
    if (await findPerson(context, who.id)) return exportPage(context, { ...who, cursor });
    return { person: { ...who, name: null, consentedAt: null }, records: {}, traces: [], next: null };
  },

  "POST /v1/me/erase": async (context, expected) => ({ traces: (await erase(context, me(context, expected))).traces }),
};
