import { audit, flags } from "@overrule/db";
import { and, desc, eq, gte, inArray, lt, sql } from "drizzle-orm";
import type { Context, Handlers } from "../context.ts";
import { markedIds } from "../corrections/not-evidence.ts";
import { findPerson, namesOf, peopleById } from "../privacy/people.ts";
import { distinctValues } from "../store/distinct.ts";
import { whatOf, whoOf, whyOf } from "./wording.ts";

async function flagMessages({ db, tenant }: Context, ids: string[]) {
  const named = and(eq(flags.tenant, tenant), inArray(flags.id, ids));
  const rows = ids.length > 0 ? await db.select().from(flags).where(named) : [];
  return new Map(rows.map(({ id, message }) => [id, message]));
}

export const auditRoutes: Handlers<"audit"> = {
  "GET /v1/audit": async (context, { event, person, lesson, from, until, cursor, limit }) => {
    const actor = person === undefined ? undefined : await findPerson(context, person);
    if (person !== undefined && !actor) return { entries: [], next: null };
    const found = await context.db
      .select()
      .from(audit)
      .where(
        and(
          eq(audit.tenant, context.tenant),
          event === undefined ? undefined : eq(audit.event, event),
          actor && eq(audit.person, actor.id),
          lesson === undefined ? undefined : sql`${audit.details} ->> 'lesson' = ${lesson}`,
          from === undefined ? undefined : gte(audit.at, new Date(from)),
          until === undefined ? undefined : lt(audit.at, new Date(until)),
          cursor === undefined ? undefined : lt(audit.id, Number(cursor)),
        ),
      )
      .orderBy(desc(audit.id))
      .limit(limit + 1);
    const rows = found.slice(0, limit);
    const nameOf = await namesOf(
      context,
      rows.map((row) => row.person),
    );
    const marked = rows.some(({ details }) => details.trace) ? await markedIds(context) : undefined;
    const messages = await flagMessages(
      context,
      rows.flatMap(({ details }) => (details.flag ? String(details.flag) : [])),
    );
    return {
      entries: rows.map((row) => ({
        id: row.id,
        at: row.at.toISOString(),
        event: row.event,
        details: row.details,
        who: nameOf(row.person) ?? whoOf(row),
        what: whatOf(row),
        why: whyOf(row),
        traceId: marked?.get(String(row.details.trace)) ?? null,
        flagMessage: messages.get(String(row.details.flag)) ?? null,
      })),
      next: found.length > limit ? String(rows.at(-1)?.id) : null,
    };
  },

  "GET /v1/audit/filters": async (context) => {
    const own = eq(audit.tenant, context.tenant);
    const people = await peopleById(context, await distinctValues(context.db, audit, audit.person, own));
    return {
      events: await distinctValues(context.db, audit, audit.event, own),
      lessons: (await distinctValues(context.db, audit, sql`(${audit.details} ->> 'lesson')`, own)).sort((a, b) =>
        a.localeCompare(b, "en", { numeric: true }),
      ),
      people: [...people.values()].map(({ hostId, name }) => ({ id: hostId, name })),
    };
  },
};
