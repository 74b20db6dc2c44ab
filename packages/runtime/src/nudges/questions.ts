import { type Action, DAY_MS, type KindSpec, type Lesson, type Question } from "@overrule/core";
import { traces } from "@overrule/db";
import { inWords } from "@overrule/language";
import { and, desc, eq, gt, isNull, lte, ne, sql } from "drizzle-orm";
import type { Context } from "../context.ts";
import { handlerOf } from "../forms/index.ts";
import { waitingVersions } from "../inbox/routes.ts";
import { kindVersions } from "../kinds/kinds.ts";
import { viewLessons } from "../lessons/view.ts";
import { consoleLink, type Topic } from "./links.ts";
import type { SubscriptionRow } from "./subscriptions.ts";

const MAX_CORRECTIONS = 3;
/** People are not asked about older corrections, since they would not remember why. */
const MAX_CORRECTION_AGE_MS = 7 * DAY_MS;
const MAX_TITLE_LENGTH = 200;

/**
 * A question before its reply link is created. If `url` is set, it is answered in the console
 * instead.
 */
export type PendingQuestion = Omit<Question, "url"> & { key: string; topic: Topic; url?: string };

/** A link cannot show that its holder is qualified, and a small page cannot show a table's rows. */
export const needsConsole = (kind: KindSpec, lesson: Lesson) =>
  kind.impact === "high" || !!handlerOf(lesson).needsConsole;

export const questionOn = ({ id, status }: Lesson) =>
  status === "proposed" ? `Approve lesson ${id}?` : `Is lesson ${id} still right?`;

function oneLine(text: string) {
  const letters = [...text.replace(/[\s\p{Cc}\p{Bidi_Control}]+/gu, " ")];
  return letters.slice(0, MAX_TITLE_LENGTH).join("") + (letters.length > MAX_TITLE_LENGTH ? "…" : "");
}

const gainOf = ({ replay }: Lesson) => replay.recurrence?.conversations ?? replay.fixed;

/** Sorted by how many decisions each lesson would fix, most first. */
export async function lessonQuestions(context: Context): Promise<PendingQuestion[]> {
  const waiting = await waitingVersions(context);
  const rows = waiting.filter(({ status, doubt }) => status === "proposed" || status === "stale" || doubt);
  if (rows.length === 0) return [];
  const specAt = await kindVersions(context);
  const lessons = (await viewLessons(context, rows)).sort((a, b) => gainOf(b) - gainOf(a));
  return lessons.map((lesson) => {
    const { id, version, status, sentences, replay } = lesson;
    const type = status === "proposed" ? "approve" : "still_right";
    const replayed = replay.edits?.replayed === false ? "It is untested." : `It ${sentences.replay}.`;
    return {
      // The key omits the version, so that a replacement proposal does not notify again.
      key: `${type} ${id}`,
      type,
      question: questionOn(lesson),
      about: `${oneLine(sentences.title)}. ${replayed}`,
      topic: { type, lessonId: id, version, status },
      url: needsConsole(specAt(lesson.kind), lesson) ? consoleLink(context, "lessons", id, version) : undefined,
    };
  });
}

/** The person's own corrections that have no reason, and to which one may still be added. */
export const lacksReason = ({ tenant, person, consentedAt }: SubscriptionRow) =>
  and(
    eq(traces.tenant, tenant),
    eq(traces.actor, person),
    sql`${traces.correction}`,
    isNull(traces.reason),
    eq(traces.oneOff, false),
    isNull(traces.notEvidence),
    consentedAt ? undefined : ne(traces.basis, "consent"),
  );

const decisionOf = (action: Action | null) => inWords(action?.decision ?? "nothing");

/**
 * Asks about the newest few corrections since the person was last asked. Older ones are skipped.
 */
export async function whyQuestions({ db }: Context, row: SubscriptionRow, until: Date): Promise<PendingQuestion[]> {
  const since = new Date(Math.max(row.askedUntil.getTime(), until.getTime() - MAX_CORRECTION_AGE_MS));
  const found = await db
    .select()
    .from(traces)
    .where(and(lacksReason(row), gt(traces.decidedAt, since), lte(traces.decidedAt, until)))
    .orderBy(desc(traces.decidedAt))
    .limit(MAX_CORRECTIONS);
  return found.map(({ kind, id, caseId, proposed, decided }) => {
    const [theirs, yours] = [decisionOf(proposed), decisionOf(decided)];
    const change = theirs === yours ? "you changed it" : `you chose ${yours}`;
    return {
      key: `why ${kind} ${id}`,
      type: "why",
      question: "Why did you override this?",
      about: oneLine(`On ${inWords(kind)} ${caseId ?? id}, the agent proposed ${theirs} and ${change}.`),
      topic: { type: "why", kind, traceId: id },
    };
  });
}
