import { counted, describeReplay, instructionLines, type Lesson, type Replay, sentencesOf } from "@overrule/core";
import { evidence, kinds, mutes, traces } from "@overrule/db";
import { and, count, desc, eq, getTableColumns, max } from "drizzle-orm";
import { hasRole } from "../access/authenticate.ts";
import type { Context } from "../context.ts";
import { peopleById } from "../privacy/people.ts";
import { latestReplay, ofVersion } from "./replays.ts";
import type { VersionRow } from "./versions.ts";

const LONGEST_QUOTATION = 160;

const itsTrace = and(
  eq(traces.tenant, evidence.tenant),
  eq(traces.kind, evidence.kind),
  eq(traces.id, evidence.traceId),
);

export const newestEvidence = ({ db, tenant }: Context, row: VersionRow, limit: number) =>
  db
    .select(getTableColumns(traces))
    .from(evidence)
    .innerJoin(traces, itsTrace)
    .where(ofVersion(evidence, tenant, row))
    .orderBy(desc(traces.decidedAt), desc(traces.seq))
    .limit(limit);

/** The kind as it was when the version was proposed. */
export async function kindOfVersion({ db, tenant }: Context, row: VersionRow) {
  const [kind] = await db
    .select({ spec: kinds.spec })
    .from(kinds)
    .where(and(eq(kinds.tenant, tenant), eq(kinds.name, row.kind), eq(kinds.version, row.kindVersion)));
  if (!kind) throw new Error(`Lesson ${row.id} names a version of its kind that is not stored.`);
  return kind.spec;
}

/** `14 corrections by 3 people: "gold customer, third late delivery"`. The quotation is read from the traces. */
async function why({ db, tenant }: Context, row: VersionRow, replay: Replay) {
  const reasons = await db
    .select({ reason: traces.reason, times: count() })
    .from(evidence)
    .innerJoin(traces, itsTrace)
    .where(ofVersion(evidence, tenant, row))
    .groupBy(traces.reason)
    .orderBy(desc(count()), desc(max(traces.seq)));
  const corrections = counted(
    reasons.reduce((sum, { times }) => sum + times, 0),
    "correction",
  );
  const people = replay.people > 0 ? ` by ${counted(replay.people, "person", "people")}` : "";
  const letters = [...(reasons.find(({ reason }) => reason !== null)?.reason?.replace(/\s+/g, " ") ?? "")];
  const quotation = letters.slice(0, LONGEST_QUOTATION).join("") + (letters.length > LONGEST_QUOTATION ? "…" : "");
  return corrections + people + (quotation && `: "${quotation}"`);
}

export async function viewLesson(context: Context, row: VersionRow): Promise<Lesson> {
  const { tenant, content, wording, ...version } = row;
  const replay = await latestReplay(context, row);
  if (!replay) throw new Error(`Lesson ${row.id} has no replay.`);
  const sentences = {
    ...sentencesOf(await kindOfVersion(context, row), content),
    why: await why(context, row, replay),
    replay: describeReplay(replay),
  };
  const visible = hasRole(context.caller, ["reviewer"]) ? [row.changedBy] : [];
  const person = (await peopleById(context, visible)).get(row.changedBy);
  return {
    ...version,
    ...content,
    proposedAt: row.proposedAt.toISOString(),
    changedAt: row.changedAt.toISOString(),
    changedBy: person?.name ?? person?.hostId ?? null,
    forgottenBy: await context.db.$count(mutes, ofVersion(mutes, tenant, row)),
    sentences,
    text: [
      sentences.title,
      ...instructionLines(sentences),
      `Why    ${sentences.why}`,
      `Replay ${sentences.replay} (${replay.verdict})`,
    ].join("\n"),
    replay,
  };
}

export const viewLessons = (context: Context, rows: readonly VersionRow[]) =>
  Promise.all(rows.map((row) => viewLesson(context, row)));
