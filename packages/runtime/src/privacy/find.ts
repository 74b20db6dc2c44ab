import type { RouteOutput } from "@overrule/client";
import { people, traces } from "@overrule/db";
import { and, desc, eq, sql } from "drizzle-orm";
import type { Context } from "../context.ts";
import { countRecords } from "./export.ts";
import { erasureOf } from "./tombstones.ts";

const MOST_FOUND = 10;

type Held = RouteOutput<"POST /v1/people/find">["people"][number];

const NOTHING = { name: null, consentedAt: null, traces: 0, records: {}, erasedAt: null };

/** An entry for each part in which something is held on the person. */
async function heldOn(context: Context, person: typeof people.$inferSelect): Promise<Held[]> {
  const { db } = context;
  const records = await countRecords(context, person.id);
  const decided = await db.$count(traces, eq(traces.actor, person.id));
  const about = await db.$count(traces, eq(traces.subject, person.id));
  const { hostId: id, name } = person;
  const consentedAt = person.consentedAt?.toISOString() ?? null;
  const isActor =
    decided > 0 || about === 0 || Object.keys(records).length > 0 || name !== null || consentedAt !== null;
  return [
    ...(isActor ? [{ ...NOTHING, part: "actor" as const, id, name, consentedAt, traces: decided, records }] : []),
    ...(about > 0 ? [{ ...NOTHING, part: "subject" as const, id, traces: about }] : []),
  ];
}

/** The exact id comes first. Only that can find someone who was erased. */
export async function findPeople(context: Context, { search: text }: { search: string }) {
  const isLike = sql`strpos(lower(concat_ws(' ', ${people.hostId}, ${people.name})), lower(${text})) > 0`;
  const rows = await context.db
    .select()
    .from(people)
    .where(and(eq(people.tenant, context.tenant), isLike))
    .orderBy(desc(eq(people.hostId, text)), people.hostId)
    .limit(MOST_FOUND + 1);
  const found: Held[] = [];
  for (const person of rows.slice(0, MOST_FOUND)) found.push(...(await heldOn(context, person)));
  for (const part of ["subject", "actor"] as const) {
    const erasedAt = (await erasureOf(context, { part, id: text }))?.at.toISOString();
    if (!erasedAt) continue;
    const held = found.find((one) => one.part === part && one.id === text);
    if (held) held.erasedAt = erasedAt;
    else found.unshift({ ...NOTHING, part, id: text, erasedAt });
  }
  return { people: found, more: rows.length > MOST_FOUND };
}
