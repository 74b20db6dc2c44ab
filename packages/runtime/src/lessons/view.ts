import {
  counted,
  describeReplay,
  diagnose,
  instructionLines,
  type Lesson,
  type Replay,
  sentencesOf,
} from "@overrule/core";
import { kinds, mutes, traces } from "@overrule/db";
import { and, eq } from "drizzle-orm";
import { hasRole } from "../access/authenticate.ts";
import type { Context } from "../context.ts";
import { peopleById } from "../privacy/people.ts";
import { latestReplay, ofVersion } from "./replays.ts";
import { findVersions, type VersionRow } from "./versions.ts";

const LONGEST_QUOTATION = 160;

/** The kind as it was when the version was proposed. */
async function kindOfVersion({ db, tenant }: Context, row: VersionRow) {
  const [kind] = await db
    .select({ spec: kinds.spec })
    .from(kinds)
    .where(and(eq(kinds.tenant, tenant), eq(kinds.name, row.kind), eq(kinds.version, row.kindVersion)));
  if (!kind) throw new Error(`Lesson ${row.id} names a version of its kind that is not stored.`);
  return kind.spec;
}

/** `14 corrections by 3 people: "gold customer, third late delivery"`. The quotation is read from its trace. */
async function why({ db, tenant }: Context, kind: string, replay: Replay, quoted: string | null) {
  const [trace] =
    quoted === null
      ? []
      : await db
          .select({ reason: traces.reason })
          .from(traces)
          .where(and(eq(traces.tenant, tenant), eq(traces.kind, kind), eq(traces.id, quoted)));
  const people = replay.people > 0 ? ` by ${counted(replay.people, "person", "people")}` : "";
  const letters = [...(trace?.reason?.replace(/\s+/g, " ") ?? "")];
  const quotation = letters.slice(0, LONGEST_QUOTATION).join("") + (letters.length > LONGEST_QUOTATION ? "…" : "");
  return counted(replay.corrections, "correction") + people + (quotation && `: "${quotation}"`);
}

/** The version that was active before this one was proposed. */
async function revised(context: Context, row: VersionRow) {
  const versions = row.version > 1 ? await findVersions(context, { id: row.id }) : [];
  return versions.findLast(({ version, status }) => version < row.version && status !== "rejected")?.content;
}

export async function viewLesson(context: Context, row: VersionRow): Promise<Lesson> {
  const { tenant, content, wording, ...version } = row;
  const stored = await latestReplay(context, row);
  if (!stored) throw new Error(`Lesson ${row.id} has no replay.`);
  const { result: replay, quoted } = stored;
  const kind = await kindOfVersion(context, row);
  const sentences = {
    ...sentencesOf(kind, content),
    ...diagnose(kind, content, replay, await revised(context, row)),
    ...wording,
    why: await why(context, row.kind, replay, quoted),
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
      ...sentences.difference,
      `Symptom: ${sentences.symptom}`,
      `Root cause: ${sentences.rootCause}`,
      `Fix: ${sentences.fix}`,
      `Not for: ${sentences.notFor}`,
    ].join("\n"),
    replay,
  };
}

export const viewLessons = (context: Context, rows: readonly VersionRow[]) =>
  Promise.all(rows.map((row) => viewLesson(context, row)));
