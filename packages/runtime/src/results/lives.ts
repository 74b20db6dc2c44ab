import type { Results } from "@overrule/client";
import { DAY_MS, STATUSES } from "@overrule/core";
import { audit } from "@overrule/db";
import { and, eq, inArray } from "drizzle-orm";
import type { Context } from "../context.ts";
import type { VersionRow } from "../lessons/versions.ts";

const VALID_DAYS = 30;

/** For each lesson that was ever approved: when it first was, and the version that was active 30 days later. */
export async function livesOf({ db, tenant }: Context, versions: readonly VersionRow[]) {
  const ids = new Set(versions.map(({ id }) => id));
  const changes = await db
    .select({ at: audit.at, event: audit.event, details: audit.details })
    .from(audit)
    .where(
      and(
        eq(audit.tenant, tenant),
        inArray(
          audit.event,
          STATUSES.flatMap((status) => (status === "proposed" || status === "rejected" ? [] : `lesson.${status}`)),
        ),
      ),
    )
    .orderBy(audit.id);

  const lives = new Map<string, { approvedAt: number; first: number; later: number | null }>();
  for (const { at, event, details } of changes) {
    const [id, version] = [String(details.lesson), Number(details.version)];
    const isActive = event === "lesson.active";
    if (isActive && ids.has(id) && !lives.has(id))
      lives.set(id, { approvedAt: at.getTime(), first: version, later: version });
    const life = lives.get(id);
    // The day that follows counts too: a lesson that nobody ever confirmed goes stale just after its 30th.
    if (!life || at.getTime() > life.approvedAt + (VALID_DAYS + 1) * DAY_MS) continue;
    if (isActive) life.later = version;
    else if (life.later === version) life.later = null;
  }
  return [...lives.values()];
}

export function validityOf(lives: Awaited<ReturnType<typeof livesOf>>, now: Date) {
  const validity: Results["validity"] = { unchanged: 0, revised: 0, gone: 0, tooYoung: 0 };
  for (const { approvedAt, first, later } of lives) {
    if (now.getTime() < approvedAt + VALID_DAYS * DAY_MS) validity.tooYoung++;
    else if (later === null) validity.gone++;
    else validity[later === first ? "unchanged" : "revised"]++;
  }
  return validity;
}

const AGES = [
  ["week", 7],
  ["fortnight", 14],
  ["month", 30],
] as const;

export function freshnessOf(versions: readonly VersionRow[], now: Date) {
  const freshness: Results["freshness"] = { week: 0, fortnight: 0, month: 0, older: 0, stale: 0 };
  for (const { status, confirmedAt, changedAt } of versions) {
    const age = (now.getTime() - (confirmedAt ?? changedAt).getTime()) / DAY_MS;
    if (status === "stale") freshness.stale++;
    if (status === "active") freshness[AGES.find(([, days]) => age <= days)?.[0] ?? "older"]++;
  }
  return freshness;
}
