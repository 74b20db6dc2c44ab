import { people } from "@overrule/db";
import { and, eq, inArray, sql } from "drizzle-orm";
import { hasRole } from "../access/roles.ts";
import type { Context } from "../context.ts";
import { prepared } from "../store/prepared.ts";
import { asJson } from "../traces/in-bulk.ts";

export interface Named {
  hostId: string;
  name?: string | null;
}

/** The random id of each person, by the host's id. Creates those that are new. */
export async function enrol({ db, tenant }: Context, named: readonly Named[]) {
  const names = new Map<string, string | null>();
  for (const { hostId, name } of named) names.set(hostId, name ?? names.get(hostId) ?? null);
  if (names.size === 0) return new Map<string, string>();
  // Sorted, so that two batches lock the same people in the same order.
  const rows = [...names.keys()].sort().map((host) => ({ host, name: names.get(host) }));
  const stored = await db
    .insert(people)
    .select(
      sql`select gen_random_uuid(), ${tenant}, host, name, null, null from json_to_recordset(${asJson(rows)}) as given (host text, name text)`,
    )
    .onConflictDoUpdate({
      target: [people.tenant, people.hostId],
      set: { name: sql`coalesce(excluded.name, ${people.name})` },
    })
    .returning({ hostId: people.hostId, id: people.id });
  return new Map(stored.map(({ hostId, id }) => [hostId, id]));
}

export const enrolOne = async (context: Context, person: Named) =>
  (await enrol(context, [person])).get(person.hostId) ?? null;

const selectPerson = prepared((db) =>
  db
    .select()
    .from(people)
    .where(and(eq(people.tenant, sql.placeholder("tenant")), eq(people.hostId, sql.placeholder("hostId")))),
);

export async function findPerson({ db, tenant }: Context, hostId: string) {
  const [person] = await selectPerson(db, { tenant, hostId });
  return person;
}

export async function peopleById({ db, tenant }: Context, ids: readonly (string | null)[]) {
  const known = [...new Set(ids)].filter((id) => id !== null);
  const rows =
    known.length === 0
      ? []
      : await db
          .select()
          .from(people)
          .where(and(eq(people.tenant, tenant), inArray(people.id, known)));
  return new Map<string | null, (typeof rows)[number]>(rows.map((person) => [person.id, person]));
}

/**
 * Returns a function from a person's id to their display name. It gives null for erased people, and
 * for callers who are not reviewers.
 */
export async function namesOf(context: Context, ids: readonly (string | null)[]) {
  const known = await peopleById(context, hasRole(context.caller, ["reviewer"]) ? ids : []);
  return (id: string | null) => known.get(id)?.name ?? known.get(id)?.hostId ?? null;
}
