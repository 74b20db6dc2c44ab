import { type KindSpec, OverruleError } from "@overrule/core";
import { kinds } from "@overrule/db";
import { listed } from "@overrule/language";
import { and, eq, sql } from "drizzle-orm";
import type { Context } from "../context.ts";
import { prepared } from "../store/prepared.ts";

export interface StoredKind {
  version: number;
  spec: KindSpec;
}

const columns = { version: kinds.version, spec: kinds.spec };

const selectCurrent = prepared((db) =>
  db
    .select(columns)
    .from(kinds)
    .where(and(eq(kinds.tenant, sql.placeholder("tenant")), eq(kinds.current, true)))
    .orderBy(kinds.name),
);

export const currentKinds = ({ db, tenant }: Context): Promise<StoredKind[]> => selectCurrent(db, { tenant });

/** Returns a function that looks up a kind's spec by name and version. */
export async function kindVersions({ db, tenant }: Context) {
  const rows = await db.select().from(kinds).where(eq(kinds.tenant, tenant));
  return (name: string, version?: number) => {
    const row = rows.find(
      (kind) => kind.name === name && (version === undefined ? kind.current : kind.version === version),
    );
    if (!row) throw new Error(`Version ${version} of the kind "${name}" is not stored.`);
    return row.spec;
  };
}

/** Oldest first. Versions are numbered from 1, with no gaps. */
export async function specsOf({ db, tenant }: Context, name: string) {
  const ofKind = and(eq(kinds.tenant, tenant), eq(kinds.name, name));
  return (await db.select(columns).from(kinds).where(ofKind).orderBy(kinds.version)).map(({ spec }) => spec);
}

export function pickKind<Kind extends StoredKind>(all: readonly Kind[], name: string, field = "kind") {
  const kind = all.find(({ spec }) => spec.name === name);
  if (kind) return kind;
  const names = all.map(({ spec }) => `"${spec.name}"`);
  const hint = names.length > 0 ? `The kinds are ${listed(names, "and")}.` : "No kind is declared yet.";
  throw new OverruleError(422, "unknown_kind", `${field}: there is no kind "${name}". ${hint}`, field);
}

export const currentKind = async (context: Context, name: string) => pickKind(await currentKinds(context), name);
