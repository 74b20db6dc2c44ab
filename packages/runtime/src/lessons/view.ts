import { MAX_LESSONS_PER_PAGE } from "@overrule/client";
import {
  describeReplay,
  describeScope,
  diagnose,
  formOf,
  instructionLines,
  type KindSpec,
  type Lesson,
  type Replay,
  sentencesOf,
  staleAfterDays,
} from "@overrule/core";
import { agentReplays, lessonVersions, mutes, replays } from "@overrule/db";
import { counted } from "@overrule/language";
import { and, type Column, count, desc, eq, inArray } from "drizzle-orm";
import type { Context } from "../context.ts";
import { handlerOf } from "../forms/index.ts";
import { kindVersions } from "../kinds/kinds.ts";
import { namesOf } from "../privacy/people.ts";
import { quotableReason, quotableWording } from "../privacy/quote.ts";
import { yieldToEventLoop } from "../store/event-loop.ts";
import { tracesWithIds } from "../traces/in-bulk.ts";
import { viewAgentReplay } from "./agent-replays.ts";
import { citedInstructions } from "./citations.ts";
import { incompatibilityOf } from "./incompatibility.ts";
import { unseenChoices } from "./new-choices.ts";
import { staleAt } from "./refresh.ts";
import { stateOf } from "./state.ts";
import { keyOf } from "./version-key.ts";
import { IN_FORCE, listVersions, type VersionRow } from "./versions.ts";

const MAX_QUOTATION_LENGTH = 160;

/** `14 corrections by 3 people: "gold customer, third late delivery"`. */
function why(replay: Replay, reason: string | null | undefined) {
  const people = replay.people > 0 ? ` by ${counted(replay.people, "person", "people")}` : "";
  const letters = [...(reason?.replace(/\s+/g, " ") ?? "")];
  const quotation =
    letters.slice(0, MAX_QUOTATION_LENGTH).join("") + (letters.length > MAX_QUOTATION_LENGTH ? "…" : "");
  return counted(replay.corrections, "correction") + people + (quotation && `: "${quotation}"`);
}

function warningsOn(row: VersionRow, then: KindSpec, now: KindSpec, newChoices: string[]): Lesson["warnings"] {
  const change = [...IN_FORCE, "proposed"].includes(row.status) && incompatibilityOf(then, now, row.content);
  const doubts = {
    unconfirmed: `Nobody has confirmed this gate for ${counted(staleAfterDays(now), "day")}. It still holds: renew or withdraw it.`,
    counterexamples: "People now decide against this gate. It still holds: edit or withdraw it.",
    muted:
      'Someone pressed "Forget this" on it. Everyone else\'s agent still gets it: renew it if it is right, or else edit or withdraw it.',
    repeated:
      "This note does not seem to work: people still have to say it. Try one of their requests under Try a case. If the note is not recalled, widen its “when”. If it is, reword it or write a rule.",
    no_evidence:
      "No correction supports this lesson any more: the last was undone, changed, deleted or ruled out. The agent still gets it: withdraw it, or renew it to keep it.",
  };
  return [
    ...(change
      ? [
          {
            code: "kind_changed" as const,
            message: `${change} The agent is not given this lesson: edit or withdraw it.`,
          },
        ]
      : []),
    ...(newChoices.length > 0 && !change
      ? [
          {
            code: "new_choice" as const,
            message: `${newChoices.join(" ")} Edit the lesson, or ${row.status === "proposed" ? "approve" : "renew"} it if that is right.`,
          },
        ]
      : []),
    ...(row.doubt ? [{ code: row.doubt, message: doubts[row.doubt] }] : []),
  ];
}

/** Loads the data related to these versions, in a fixed number of queries. */
async function loadRelated(context: Context, rows: readonly VersionRow[]) {
  const { db, tenant } = context;
  const ids = [...new Set(rows.map(({ id }) => id))];
  // More than a page of ids would make too long a statement, and is most of the tenant's lessons anyway.
  const among = (column: Column) => (ids.length > MAX_LESSONS_PER_PAGE ? undefined : inArray(column, ids));
  const ofThem = (table: typeof replays | typeof mutes | typeof agentReplays) =>
    and(eq(table.tenant, tenant), among(table.lessonId));
  const byVersion = <Row extends { lessonId: string; version: number }>(found: Row[]) =>
    new Map(found.map((row) => [keyOf({ id: row.lessonId, version: row.version }), row]));

  const { lessonId, version } = replays;
  const latest = byVersion(
    await db
      .selectDistinctOn([lessonId, version])
      .from(replays)
      .where(ofThem(replays))
      .orderBy(lessonId, version, desc(replays.id)),
  );
  const muted = byVersion(
    await db
      .select({ lessonId: mutes.lessonId, version: mutes.version, people: count() })
      .from(mutes)
      .where(ofThem(mutes))
      .groupBy(mutes.lessonId, mutes.version),
  );
  const tried = byVersion(await db.select().from(agentReplays).where(ofThem(agentReplays)));
  const specAt = await kindVersions(context);
  const reasons = new Map<string, string | null>();
  for (const kind of new Set(rows.map((row) => row.kind))) {
    const quoted = rows.flatMap((row) => (row.kind === kind && latest.get(keyOf(row))?.quoted) || []);
    for (const trace of await tracesWithIds(context, kind, quoted))
      reasons.set(`${kind}\n${trace.id}`, quotableReason(specAt(kind, trace.kindVersion), trace));
  }
  // The given rows replace the stored ones, so that the ETag describes exactly what is shown.
  const given = new Map(rows.map((row) => [keyOf(row), row]));
  const siblings = new Map<string, VersionRow[]>();
  for (const row of await listVersions(context, { where: among(lessonVersions.id) }))
    siblings.set(row.id, [...(siblings.get(row.id) ?? []), given.get(keyOf(row)) ?? row]);
  const people = rows.flatMap(({ changedBy, writtenBy, content: { scope } }) => [
    changedBy,
    writtenBy,
    scope.type === "person" ? scope.id : null,
  ]);
  return {
    latest,
    muted,
    tried,
    reasons,
    siblings,
    specAt,
    cited: await citedInstructions(context, rows),
    nameOf: await namesOf(context, people),
  };
}

/** `fresh` replaces the stored replay of one version. */
export async function viewLessons(
  context: Context,
  rows: readonly VersionRow[],
  fresh?: { row: VersionRow; replay?: Replay },
): Promise<Lesson[]> {
  const { latest, muted, tried, reasons, siblings, specAt, cited, nameOf } = await loadRelated(context, rows);
  const view = (row: VersionRow, newChoices: string[]): Lesson => {
    const { tenant, content, wording, erasableText, doubt, ...version } = row;
    const stored = latest.get(keyOf(row));
    if (!stored) throw new Error(`Lesson ${row.id} has no replay.`);
    const replay = (fresh?.row === row && fresh.replay) || stored.result;
    const runs = tried.get(keyOf(row));
    const instructions = cited.get(keyOf(row));
    const [kind, kindNow] = [specAt(row.kind, row.kindVersion), specAt(row.kind)];
    const versions = siblings.get(row.id) ?? [];
    const earlier = versions.filter((other) => other.version < row.version);
    // A reviewer's edit of a proposal is shown against that proposal. The distiller's earlier tries are of no interest.
    const revised =
      earlier.findLast(({ status }) => status !== "rejected") ??
      (row.origin === "reviewer" ? earlier.at(-1) : undefined);
    const diagnosis = diagnose(kind, content, replay, revised?.content);
    const sentences = {
      ...sentencesOf(kind, content),
      ...(row.origin === "reviewer"
        ? { ...diagnose(kind, content, replay), difference: diagnosis.difference }
        : diagnosis),
      ...(wording && quotableWording(kind, content, wording)),
      for: (content.scope.type === "person" && nameOf(content.scope.id)) || describeScope(content.scope),
      why: why(replay, reasons.get(`${row.kind}\n${stored.quoted}`)),
      replay: describeReplay(replay),
    };
    return {
      ...version,
      form: formOf(content),
      ...(handlerOf(content).listedContent?.(content) ?? content),
      state: stateOf(versions),
      writtenBy: nameOf(row.writtenBy),
      proposedAt: row.proposedAt.toISOString(),
      changedAt: row.changedAt.toISOString(),
      changedBy: nameOf(row.changedBy),
      forgottenBy: muted.get(keyOf(row))?.people ?? 0,
      confirmedAt: row.confirmedAt?.toISOString() ?? null,
      turnedAt: row.turnedAt?.toISOString() ?? null,
      staleAt: row.status === "active" ? staleAt(kindNow, row).toISOString() : null,
      warnings: warningsOn(row, kind, kindNow, newChoices),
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
      ...(instructions && {
        evidence: instructions.map(({ trace }) => trace),
        sources: [...new Set(instructions.flatMap(({ conversation }) => conversation ?? []))],
        ...(row.status === "proposed" && {
          comparisons: instructions.flatMap(({ trace, request, comparison }) =>
            comparison && request ? { trace, request, ...comparison } : [],
          ),
        }),
      }),
      agentReplay: runs ? viewAgentReplay(runs) : null,
    };
  };
  const viewed = [];
  for (const row of rows) {
    await yieldToEventLoop();
    viewed.push(view(row, await unseenChoices(context, specAt, row)));
  }
  return viewed;
}

export const viewLesson = async (context: Context, row: VersionRow, fresh?: Replay) =>
  (await viewLessons(context, [row], { row, replay: fresh }))[0] as Lesson;
