// Replay finds a rule's evidence by its conditions. A note has none, so its proposer cites the instructions behind it.
import { evidence, traces } from "@overrule/db";
import { and, eq, sql } from "drizzle-orm";
import type { Context } from "../context.ts";
import { handlerOf } from "../forms/index.ts";
import { asJson } from "../traces/in-bulk.ts";
import { keyOf } from "./version-key.ts";
import type { VersionRow } from "./versions.ts";

type Citing = Pick<VersionRow, "id" | "version" | "content">;

const citing = (versions: readonly Citing[]) => versions.filter(({ content }) => handlerOf(content).citesEvidence);

const ofLessons = (tenant: string, versions: readonly Citing[]) =>
  and(
    eq(evidence.tenant, tenant),
    sql`${evidence.lessonId} = any(array(select json_array_elements_text(${asJson(versions.map(({ id }) => id))})))`,
  );

function byVersion<Row extends { id: string; version: number }>(versions: readonly Citing[], rows: readonly Row[]) {
  const found = new Map(versions.map((version) => [keyOf(version), [] as Row[]]));
  for (const row of rows) found.get(keyOf(row))?.push(row);
  return found;
}

/** The ids of the traces that each of these versions cites, by `keyOf`. Other forms have no entry. */
export async function citationsOf({ db, tenant }: Context, versions: readonly Citing[]) {
  const wanted = citing(versions);
  if (wanted.length === 0) return new Map<string, string[]>();
  const rows = await db
    .select({ id: evidence.lessonId, version: evidence.version, trace: evidence.traceId })
    .from(evidence)
    .where(ofLessons(tenant, wanted));
  return new Map([...byVersion(wanted, rows)].map(([key, cited]) => [key, cited.map(({ trace }) => trace)]));
}

export type CitedInstruction = Awaited<ReturnType<typeof readInstructions>>[number];

function readInstructions({ db, tenant }: Context, versions: readonly Citing[]) {
  return db
    .select({
      id: evidence.lessonId,
      version: evidence.version,
      trace: evidence.traceId,
      at: evidence.decidedAt,
      comparison: evidence.comparison,
      actor: traces.actor,
      teams: traces.teams,
      conversation: sql<string | null>`${traces.instruction}->>'conversation'`,
      request: sql<string | null>`${traces.instruction}->>'request'`,
    })
    .from(evidence)
    .innerJoin(
      traces,
      and(eq(traces.tenant, evidence.tenant), eq(traces.kind, evidence.kind), eq(traces.id, evidence.traceId)),
    )
    .where(ofLessons(tenant, versions))
    .orderBy(sql`${evidence.decidedAt} desc nulls last`, evidence.traceId);
}

/** Like `citationsOf`, with each instruction's speaker, conversation and request, newest first. */
export async function citedInstructions(context: Context, versions: readonly Citing[]) {
  const wanted = citing(versions);
  return byVersion(wanted, wanted.length === 0 ? [] : await readInstructions(context, wanted));
}
