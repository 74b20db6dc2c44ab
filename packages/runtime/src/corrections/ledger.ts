import type { LedgerEntry } from "@overrule/client";
import {
  describeAction,
  describeCallOutcome,
  describeStep,
  diagnose,
  editableLabel,
  type Flaw,
  isCorrection,
  isEdited,
  isOneOff,
  type KindSpec,
  OverruleError,
  type Replay,
  sameAction,
  type Trace,
} from "@overrule/core";
import { evidence, lessonVersions, replays, traces } from "@overrule/db";
import { listed } from "@overrule/language";
import { and, desc, eq, sql } from "drizzle-orm";
import type { Context } from "../context.ts";
import { kindVersions } from "../kinds/kinds.ts";
import { titleOf } from "../lessons/title.ts";
import { keyOf } from "../lessons/version-key.ts";
import type { VersionRow } from "../lessons/versions.ts";
import { quotableWording } from "../privacy/quote.ts";
import { viewTraces } from "../traces/view.ts";
import { BY_LESSON, rankedVersions } from "./status.ts";
import { unexplained } from "./unexplained.ts";

type Row = typeof traces.$inferSelect;

const MAX_LESSONS = 1000;

const FLAWED: Record<Flaw, string> = {
  mistake: "A reviewer ruled that the person made a mistake.",
  against_policy: "A reviewer ruled that the decision was against policy.",
  test: "A reviewer ruled that it was a test.",
  duplicate: "A reviewer ruled that it repeats another correction.",
  reopened: "Someone else reopened the case, so this decision no longer stands.",
  other: "A reviewer ruled that nothing may be learned from it.",
};

function symptomOf(kind: KindSpec, trace: Trace) {
  if (trace.instruction)
    return `The person ${trace.instruction.taught ? "taught the agent" : "corrected the agent in the chat"}.`;
  if (kind.agent) return describeCallOutcome(kind, trace);
  const { proposed, decided, missedSteps } = trace;
  const agent = proposed ? `The agent proposed to ${describeAction(kind, proposed)}` : "The agent proposed nothing";
  if (!decided) return `${agent}, and nobody has decided.`;
  const isKept = proposed && sameAction(proposed, decided);
  const did = [
    ...(isKept ? [] : [`decided to ${describeAction(kind, decided)}`]),
    ...(isEdited(trace) ? [`edited the ${editableLabel(kind)}`] : []),
  ];
  const steps = missedSteps.map((name) => describeStep(kind, name));
  const missed = steps.length > 0 ? ` The agent failed to ${listed(steps, "and")}.` : "";
  return `${agent}, and the person ${listed(did, "and") || "agreed"}.${missed}`;
}

/** The lesson versions that have each trace as evidence, with their latest replays. */
function versionsWithEvidence({ db, tenant }: Context, rows: readonly Row[]) {
  const keys = JSON.stringify(rows.map(({ kind, id }) => ({ kind, id })));
  // The limit forces an index lookup per trace, whatever the planner's statistics say.
  const held = db
    .select()
    .from(evidence)
    .where(sql`(${evidence.tenant}, ${evidence.kind}, ${evidence.traceId}) = (${tenant}, wanted.kind, wanted.id)`)
    .limit(MAX_LESSONS)
    .as("held");
  const latest = db
    .select({ result: replays.result })
    .from(replays)
    .where(and(eq(replays.tenant, tenant), eq(replays.lessonId, held.lessonId), eq(replays.version, held.version)))
    .orderBy(desc(replays.id))
    .limit(1)
    .as("latest");
  const { id, version } = lessonVersions;
  return db
    .select({ traceId: held.traceId, version: lessonVersions, replay: latest.result })
    .from(sql`json_to_recordset(${keys}::text::json) as wanted (kind text, id text)`)
    .crossJoinLateral(held)
    .innerJoin(lessonVersions, and(eq(lessonVersions.tenant, tenant), eq(id, held.lessonId), eq(version, held.version)))
    .crossJoinLateral(latest);
}

function outcomeOf(
  kind: KindSpec,
  trace: Trace,
  best?: { version: VersionRow; replay: Replay; kind: KindSpec; rank: number },
) {
  if (trace.notEvidence) return { status: "not_evidence" as const, rootCause: FLAWED[trace.notEvidence], fix: null };
  if (!isCorrection(trace)) return { status: null, rootCause: null, fix: null };
  if (trace.oneOff) return { status: "one_off" as const, rootCause: "The person made a one-off exception.", fix: null };
  if (isOneOff(kind, trace.reason))
    return {
      status: "one_off" as const,
      rootCause: `${trace.instruction ? "It" : "Its reason"} speaks of a one-off exception.`,
      fix: null,
    };
  if (!best) return { status: "open" as const, rootCause: unexplained(kind, trace), fix: null };
  const { content, wording } = best.version;
  const { rootCause, fix } = diagnose(best.kind, content, best.replay);
  const written = wording && quotableWording(best.kind, content, wording);
  return { status: BY_LESSON[best.rank] ?? "open", rootCause: written?.rootCause ?? rootCause, fix };
}

export async function ledgerEntries(context: Context, rows: readonly Row[]): Promise<LedgerEntry[]> {
  if (rows.length === 0) return [];
  const specAt = await kindVersions(context);
  const ranks = new Map((await rankedVersions(context)).map((one) => [keyOf(one), one.rank]));
  const holding = (await versionsWithEvidence(context, rows))
    .flatMap((held) => {
      const rank = ranks.get(keyOf(held.version));
      return rank === undefined ? [] : { ...held, rank, kind: specAt(held.version.kind, held.version.kindVersion) };
    })
    .sort((a, b) => a.rank - b.rank || b.version.version - a.version.version);
  return (await viewTraces(context, rows)).map((trace) => {
    const kind = specAt(trace.kind, trace.kindVersion);
    const own = holding.filter(({ traceId, version }) => traceId === trace.id && version.kind === trace.kind);
    return {
      trace,
      symptom: symptomOf(kind, trace),
      ...outcomeOf(kind, trace, own[0]),
      lessons: own.map(({ version: row }) => ({
        id: row.id,
        version: row.version,
        status: row.status,
        title: titleOf(specAt, row),
      })),
    };
  });
}

export const theTrace = (tenant: string, kind: string, id: string) =>
  and(eq(traces.tenant, tenant), eq(traces.kind, kind), eq(traces.id, id));

export async function requireTrace({ db, tenant }: Context, kind: string, id: string) {
  const [row] = await db
    .select()
    .from(traces)
    .where(theTrace(tenant, kind, id));
  if (row) return row;
  const message = `The kind "${kind}" has no trace "${id}". It may have been erased, or have passed its retention.`;
  throw new OverruleError(404, "unknown_trace", message, "id");
}

export const ledgerEntryOf = async (context: Context, kind: string, id: string) =>
  (await ledgerEntries(context, [await requireTrace(context, kind, id)]))[0] as LedgerEntry;
