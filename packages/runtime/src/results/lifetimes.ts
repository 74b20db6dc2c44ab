import type { Results } from "@overrule/client";
import { DAY_MS, STATUSES } from "@overrule/core";
import { audit } from "@overrule/db";
import { and, eq, inArray } from "drizzle-orm";
import type { Context } from "../context.ts";
import type { VersionRow } from "../lessons/versions.ts";

const VALID_DAYS = 30;

/** For each lesson that was ever approved: when it first was, and the version that was active 30 days later. */
export async function lifetimesOf({ db, tenant }: Context, versions: readonly VersionRow[]) {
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

  const lifetimes = new Map<string, { approvedAt: number; first: number; later: number | null }>();
  for (const { at, event, details } of changes) {
    const [id, version] = [String(details.lesson), Number(details.version)];
    const isActive = event === "lesson.active";
    if (isActive && ids.has(id) && !lifetimes.has(id))
      lifetimes.set(id, { approvedAt: at.getTime(), first: version, later: version });
    const lifetime = lifetimes.get(id);
    // Day 31 is included, because a lesson that was never confirmed goes stale just after day 30.
    if (!lifetime || at.getTime() > lifetime.approvedAt + (VALID_DAYS + 1) * DAY_MS) continue;
    if (isActive) lifetime.later = version;
    else if (lifetime.later === version) lifetime.later = null;
  }
  return [...lifetimes.values()];
}

export function validityOf(lifetimes: Awaited<ReturnType<typeof lifetimesOf>>, now: Date) {
  const validity: Results["validity"] = { unchanged: 0, revised: 0, gone: 0, tooYoung: 0 };
  for (const { approvedAt, first, later } of lifetimes) {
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
