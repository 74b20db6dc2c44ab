import { createCheck, createRecall, isRecalledByRequest, type KindSpec, type Version } from "@overrule/core";
import { allVersions, killSwitches, mutes, tenants } from "@overrule/db";
import { and, eq, sql } from "drizzle-orm";
import { LRUCache } from "lru-cache";
import type { Context } from "../context.ts";
import { handlerOf, loadWhole, restoreText } from "../forms/index.ts";
import { currentKinds, kindVersions, type StoredKind } from "../kinds/kinds.ts";
import { citedInstructions } from "../lessons/citations.ts";
import { incompatibilityOf } from "../lessons/incompatibility.ts";
import { keyOf } from "../lessons/version-key.ts";
import { asVersion } from "../lessons/versions.ts";
import { unfitOf } from "../preferences/stored.ts";
import { peopleById } from "../privacy/people.ts";
import { asJson } from "../traces/in-bulk.ts";
import { approvedAdapters, routerOf } from "./adapters.ts";
import { NoteFinder } from "./note-finder.ts";

/** How often an instance polls for other instances' changes. LISTEN/NOTIFY does not work through a pooler. */
const CACHE_TTL_MS = 500;
const MAX_TENANTS = 1000;

/** All that recall reads of a tenant. */
export type RecallData = Awaited<ReturnType<typeof read>>;

export type RecallCache = ReturnType<typeof createRecallCache>;

export const createRecallCache = () =>
  new LRUCache<string, { askedAt: number; changes: number; data: Promise<RecallData> }>({ max: MAX_TENANTS });

type ActiveRow = Pick<
  typeof allVersions.$inferSelect,
  "id" | "version" | "kind" | "kindVersion" | "holdoutShare" | "content" | "owner"
>;

/**
 * The active versions, oldest first, keyed by id and `xmin`. Unchanged rows are reused from `last`,
 * unless their form stores parts elsewhere.
 */
async function readActive(context: Context, last = new Map<string, ActiveRow>()) {
  const { id, version, kind, kindVersion, holdoutShare, content, erasableText, owner, status, tenant } = allVersions;
  const stamp = sql<string>`${id} || ' ' || xmin`;
  const isActive = and(eq(tenant, context.tenant), eq(status, "active"));
  const listed = await context.db
    .select({ id, stamp })
    .from(allVersions)
    .where(isActive)
    .orderBy(sql`length(${id})`, id);
  const kept = (stamp: string) => {
    const row = last.get(stamp);
    return row && !handlerOf(row.content).load ? row : undefined;
  };
  const changed = listed.flatMap(({ id, stamp }) => (kept(stamp) ? [] : id));
  const rows = await context.db
    .select({ id, version, kind, kindVersion, holdoutShare, content, erasableText, owner })
    .from(allVersions)
    .where(and(isActive, sql`${id} = any(array(select json_array_elements_text(${asJson(changed)})))`));
  const fresh = new Map<string, ActiveRow>();
  for (const row of rows) fresh.set(row.id, await loadWhole(context, restoreText(row)));
  return new Map(
    listed.flatMap(({ id, stamp }) => {
      const row = kept(stamp) ?? fresh.get(id);
      return row ? [[stamp, row] as const] : [];
    }),
  );
}

const fits = new WeakMap<ActiveRow, { version: number; isOutgrown: boolean }>();

/** Cached for each version of the kind, because it may run every guard. */
function isIncompatible(row: ActiveRow, then: KindSpec, { spec, version }: StoredKind) {
  const original = row.kindVersion === version ? spec : then;
  if (fits.get(row)?.version !== version)
    fits.set(row, { version, isOutgrown: !!incompatibilityOf(original, spec, row.content) });
  return fits.get(row)?.isOutgrown;
}

async function read(
  context: Context,
  { revision, hashKey }: { revision: number; hashKey: string },
  last?: { versions: Map<string, ActiveRow>; kinds: { spec: KindSpec; notes?: NoteFinder }[] },
) {
  const { db, tenant } = context;
  const versions = await readActive(context, last?.versions);
  const all = [...versions.values()];
  // Preferences go to recall alone, which ranks them below every reviewed lesson. The check never sees one.
  const [active, preferred] = [all.filter(({ owner }) => !owner), all.filter(({ owner }) => owner)];
  const killed = await db.select().from(killSwitches).where(eq(killSwitches.tenant, tenant));
  const muted = await db.select().from(mutes).where(eq(mutes.tenant, tenant));
  const scoped = all.flatMap(({ content: { scope } }) => (scope.type === "person" ? scope.id : []));
  const people = await peopleById(context, [...scoped, ...muted.map(({ person }) => person)]);
  const specAt = await kindVersions(context);
  const approved = await approvedAdapters(context);
  const cited = await citedInstructions(context, active);
  const requestsOf = (lesson: Version) => cited.get(keyOf(lesson))?.flatMap(({ request }) => request ?? []) ?? [];

  const kinds = (await currentKinds(context)).map(({ spec, version }) => {
    const isKilled = killed.some(({ kind }) => kind === null || kind === spec.name);
    const rows = isKilled ? [] : active.filter(({ kind }) => kind === spec.name);
    const unfit = new Set(
      rows.filter((row) => isIncompatible(row, specAt(row.kind, row.kindVersion), { spec, version })),
    );
    const fit = rows.filter((row) => !unfit.has(row)).map(asVersion);
    const lessons = fit.filter((lesson) => !isRecalledByRequest(lesson));
    const notes = fit.filter(isRecalledByRequest).map((lesson) => ({ lesson, requests: requestsOf(lesson) }));
    const lastNotes = last?.kinds.find((kind) => kind.spec.name === spec.name)?.notes;
    const confirmed = isKilled ? [] : preferred.filter((row) => row.kind === spec.name && !unfitOf(specAt, row));
    return {
      spec,
      version,
      lessons,
      notes: notes.length > 0 ? new NoteFinder(spec, notes, lastNotes) : undefined,
      /**
       * Active lessons that are incompatible with the kind's current spec. They are not recalled.
       */
      unfit: [...unfit].map(asVersion),
      recall: createRecall(spec, lessons, confirmed.map(asVersion)),
      ...createCheck(spec, lessons, [...unfit].map(asVersion)),
      adapters: routerOf(spec, lessons, approved, specAt),
      holdouts: new Map(rows.filter((row) => row.holdoutShare > 0).map((row) => [row.id, row.holdoutShare])),
    };
  });
  return {
    revision,
    versions,
    seed: hashKey,
    kinds,
    /** The random id of each person whom a scope or a mute names, by the host's id. */
    people: new Map([...people.values()].map(({ hostId, id }) => [hostId, id])),
    mutes: new Set(muted.map(({ person, lessonId, version }) => `${person} ${keyOf({ id: lessonId, version })}`)),
  };
}

async function reloadIfChanged(context: Context, last: Promise<RecallData> | undefined) {
  const [tenant = { revision: -1, hashKey: "" }] = await context.db
    .select()
    .from(tenants)
    .where(eq(tenants.id, context.tenant));
  const cached = await last?.catch(() => undefined);
  return cached?.revision === tenant.revision ? cached : read(context, tenant, cached);
}

/** Not for use within a transaction, because concurrent requests share the same load. */
export function recallDataOf(context: Context) {
  const { recallCache, tenant, changes } = context;
  const cached = recallCache.get(tenant);
  const askedAt = performance.now();
  if (cached?.changes === changes.count && (changes.isSoleWriter || askedAt - cached.askedAt < CACHE_TTL_MS))
    return cached.data;
  const data = reloadIfChanged({ ...context, db: context.forRecall }, cached?.data);
  if (changes.isSoleWriter) data.catch(() => recallCache.delete(tenant));
  recallCache.set(tenant, { askedAt, changes: changes.count, data });
  return data;
}
