import { isDeepStrictEqual } from "node:util";
import { type KindSpec, OverruleError, renameKind, withEarlierRenames } from "@overrule/core";
import { kinds, tenants } from "@overrule/db";
import { and, eq, sql } from "drizzle-orm";
import { record } from "../audit/record.ts";
import type { Context, Handlers } from "../context.ts";
import { withDiscovered } from "../fields/declared.ts";
import { incompatibilityOf } from "../lessons/incompatibility.ts";
import { changingLessons, findVersions } from "../lessons/versions.ts";
import { announceChange } from "../recall/announce.ts";
import { lock } from "../store/store.ts";
import { markOneOffReasons } from "../traces/one-off-reasons.ts";
import { currentKind, currentKinds, kindVersions, type StoredKind, specsOf } from "./kinds.ts";
import { followRenames } from "./renames.ts";

/** Declares a kind or an agent. An agent keeps its discovered fields and tools. */
export const registerKind = (outer: Context, given: KindSpec) =>
  changingLessons(outer, async (context) => {
    if (given.agent) await lock(context.db, context.tenant, "traces", given.name);
    const stored = (await currentKinds(context)).find(({ spec }) => spec.name === given.name)?.spec;
    if (stored && !stored.agent !== !given.agent) {
      const [is, wanted] = stored.agent ? ["an agent", "kind"] : ["a kind", "agent"];
      const message = `spec.name: "${given.name}" is stored as ${is}. Give the ${wanted} another name.`;
      throw new OverruleError(409, "name_taken", message, "spec.name");
    }
    const declared = withDiscovered(withEarlierRenames(given, stored?.renamed), stored);
    return storeVersion(context, declared.agent ? renameKind(declared) : declared);
  });

/**
 * Makes a spec the kind's current version. A spec that was stored before keeps its version number.
 * Call it within `changingLessons`.
 */
export async function storeVersion(context: Context, given: KindSpec): Promise<StoredKind> {
  const spec: KindSpec = JSON.parse(JSON.stringify(given));
  const { db, tenant } = context;
  const ofKind = and(eq(kinds.tenant, tenant), eq(kinds.name, spec.name));
  const versions = await db.select().from(kinds).where(ofKind);
  const same = versions.find((stored) => isDeepStrictEqual(stored.spec, spec));
  const version = same?.version ?? versions.length + 1;
  if (same?.current) return { version, spec };

  await db.insert(tenants).values({ id: tenant }).onConflictDoNothing();
  await db.update(kinds).set({ current: false }).where(ofKind);
  await db
    .insert(kinds)
    .values({ tenant, name: spec.name, version, spec, current: true })
    .onConflictDoUpdate({ target: [kinds.tenant, kinds.name, kinds.version], set: { current: true } });
  await record(context, "kind.registered", { kind: spec.name, version });
  await announceChange(context);
  const before = versions.find(({ current }) => current);
  if (before) await followRenames(context, before.spec, { version, spec });
  if (before) await recordIncompatibleLessons(context, before.spec, spec);
  if (before && !isDeepStrictEqual(before.spec.languages, spec.languages)) await rereadReasons(context, spec);
  return { version, spec };
}

/**
 * A changed vocabulary changes which reasons are one-offs. The next distil job replays the lessons
 * affected.
 */
async function rereadReasons({ db, tenant, jobs }: Context, spec: KindSpec) {
  await lock(db, tenant, "traces", spec.name);
  await markOneOffReasons(db, spec, sql`tenant = ${tenant} and kind = ${spec.name}`);
  await jobs.enqueue(db, spec.name);
}

async function recordIncompatibleLessons(context: Context, before: KindSpec, after: KindSpec) {
  const specAt = await kindVersions(context);
  for (const { id, version, kindVersion, content } of await findVersions(context, {
    kind: after.name,
    status: "active",
  })) {
    const original = specAt(after.name, kindVersion);
    if (incompatibilityOf(original, after, content) && !incompatibilityOf(original, before, content))
      await record(context, "lesson.flagged", { lesson: id, version, cause: "kind_changed" });
  }
}

export const kindRoutes: Handlers<"kinds"> = {
  "GET /v1/kinds": async (context) => ({ kinds: await currentKinds(context) }),
  "GET /v1/kinds/history": async (context, { kind }) => ({
    current: (await currentKind(context, kind)).version,
    versions: await specsOf(context, kind),
  }),
  "POST /v1/kinds": (context, { spec }) => registerKind(context, spec),
};
