import { randomBytes } from "node:crypto";
import { isDeepStrictEqual } from "node:util";
import { type KindSpec, listed, OverruleError } from "@overrule/core";
import { kinds, tenants } from "@overrule/db";
import { and, eq } from "drizzle-orm";
import { record } from "../audit/record.ts";
import type { Context, Handlers } from "../context.ts";
import { lock } from "../store/store.ts";

export interface StoredKind {
  version: number;
  spec: KindSpec;
}

const columns = { version: kinds.version, spec: kinds.spec };

export const currentKinds = ({ db, tenant }: Context): Promise<StoredKind[]> =>
  db
    .select(columns)
    .from(kinds)
    .where(and(eq(kinds.tenant, tenant), eq(kinds.current, true)))
    .orderBy(kinds.name);

export function pickKind(all: readonly StoredKind[], name: string, field = "kind") {
  const kind = all.find(({ spec }) => spec.name === name);
  if (kind) return kind;
  const names = all.map(({ spec }) => `"${spec.name}"`);
  const hint = names.length > 0 ? `The kinds are ${listed(names, "and")}.` : "No kind is declared yet.";
  throw new OverruleError(422, "unknown_kind", `${field}: there is no kind "${name}". ${hint}`, field);
}

export const currentKind = async (context: Context, name: string) => pickKind(await currentKinds(context), name);

/** Makes `spec` the kind's current version. One that was registered before keeps its number. */
export function registerKind(context: Context, given: KindSpec): Promise<StoredKind> {
  const { tenant, now } = context;
  const spec: KindSpec = JSON.parse(JSON.stringify(given));
  const ofKind = and(eq(kinds.tenant, tenant), eq(kinds.name, spec.name));
  return context.db.transaction(async (db) => {
    await lock(db, tenant, "kinds");
    const versions = await db.select().from(kinds).where(ofKind);
    const same = versions.find((stored) => isDeepStrictEqual(stored.spec, spec));
    const version = same?.version ?? versions.length + 1;
    if (same?.current) return { version, spec };

    await db
      .insert(tenants)
      .values({ id: tenant, hashKey: randomBytes(32).toString("hex"), createdAt: now })
      .onConflictDoNothing();
    await db.update(kinds).set({ current: false }).where(ofKind);
    await db
      .insert(kinds)
      .values({ tenant, name: spec.name, version, spec, current: true, createdAt: now })
      .onConflictDoUpdate({ target: [kinds.tenant, kinds.name, kinds.version], set: { current: true } });
    await record({ ...context, db }, "kind.registered", { kind: spec.name, version });
    return { version, spec };
  });
}

export const kindRoutes: Handlers<"kinds"> = {
  "GET /v1/kinds": async (context) => ({ kinds: await currentKinds(context) }),
  "POST /v1/kinds": (context, { spec }) => registerKind(context, spec),
};
