import { audit, lessonVersions, people, traces } from "@overrule/db";
import { and, eq, isNull, notLike, type SQL, sql } from "drizzle-orm";
import type { PgTable } from "drizzle-orm/pg-core";
import type { Context } from "../context.ts";
import { PLACES } from "./places.ts";

/** Deletes the people matching `chosen` whom no row refers to. Call it within `withRemovalLocks`. */
export async function deleteUnreferenced({ db, tenant }: Context, chosen: SQL) {
  const none = (table: PgTable, ...where: (SQL | undefined)[]) =>
    sql`not exists (select from ${table} where ${and(...where)})`;
  // Consent events in the audit log do not count as references.
  const counts = (table: PgTable) => (table === audit ? notLike(audit.event, "consent.%") : undefined);
  await db
    .delete(people)
    .where(
      and(
        eq(people.tenant, tenant),
        chosen,
        isNull(people.consentedAt),
        isNull(people.chatConsentedAt),
        none(traces, eq(traces.actor, people.id)),
        none(traces, eq(traces.subject, people.id)),
        none(
          lessonVersions,
          eq(lessonVersions.tenant, tenant),
          sql`${lessonVersions.content}->'scope'->>'id' = ${people.id}::text`,
        ),
        ...PLACES.map(({ table, column }) =>
          none(table, eq(table.tenant, tenant), eq(column, people.id), counts(table)),
        ),
      ),
    );
}
