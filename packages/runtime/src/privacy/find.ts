import type { RouteOutput } from "@overrule/client";
import { people, traces } from "@overrule/db";
import { and, desc, eq, sql } from "drizzle-orm";
import type { Context } from "../context.ts";
import { countRecords } from "./export.ts";
import { erasureOf } from "./tombstones.ts";

const MAX_FOUND = 10;

type StoredData = RouteOutput<"POST /v1/people/find">["people"][number];

const NOTHING = { name: null, consentedAt: null, traces: 0, records: {}, erasedAt: null };

/** One entry for each part (actor or subject) in which the person has stored data. */
async function storedDataOn(context: Context, person: typeof people.$inferSelect): Promise<StoredData[]> {
  const { db } = context;
  const records = await countRecords(context, person.id);
  const decided = await db.$count(traces, eq(traces.actor, person.id));
  const about = await db.$count(traces, eq(traces.subject, person.id));
  const { hostId: id, name } = person;
  const consentedAt = person.consentedAt?.toISOString() ?? null;
  const chatConsentedAt = person.chatConsentedAt?.toISOString();
  const isActor =
    decided > 0 ||
    about === 0 ||
    Object.keys(records).length > 0 ||
    name !== null ||
    consentedAt !== null ||
    !!chatConsentedAt;
  return [
    ...(isActor
      ? [{ ...NOTHING, part: "actor" as const, id, name, consentedAt, chatConsentedAt, traces: decided, records }]
      : []),
    ...(about > 0 ? [{ ...NOTHING, part: "subject" as const, id, traces: about }] : []),
  ];
}

/** An exact id match sorts first. An erased person can only be found by exact id. */
export async function findPeople(context: Context, { search: text }: { search: string }) {
  const isLike = sql`strpos(lower(concat_ws(' ', ${people.hostId}, ${people.name})), lower(${text})) > 0`;
  const rows = await context.db
    .select()
    .from(people)
    .where(and(eq(people.tenant, context.tenant), isLike))
    .orderBy(desc(eq(people.hostId, text)), people.hostId)
    .limit(MAX_FOUND + 1);
  const found: StoredData[] = [];
  for (const person of rows.slice(0, MAX_FOUND)) found.push(...(await storedDataOn(context, person)));
  for (const part of ["subject", "actor"] as const) {
    const erasedAt = (await erasureOf(context, { part, id: text }))?.at.toISOString();
    if (!erasedAt) continue;
    const held = found.find((one) => one.part === part && one.id === text);
    if (held) held.erasedAt = erasedAt;
    else found.unshift({ ...NOTHING, part, id: text, erasedAt });
  }
  return { people: found, more: rows.length > MAX_FOUND };
}
