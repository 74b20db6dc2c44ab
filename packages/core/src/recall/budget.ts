import { asValue, counted } from "@overrule/language";
import { z } from "zod";
import { lookupKeyOf } from "../forms/index.ts";
import type { Version } from "../lesson/lesson.ts";

export const MIN_BUDGET = 100;

/** How many tokens the text for the agent may take. */
export const budgetSchema = z.int().min(MIN_BUDGET);
export const DEFAULT_BUDGET = 1000;

const encoder = new TextEncoder();

/** Tokenizers differ by model, so this errs on the high side: four letters or spaces are a token, as is any other byte. */
export function tokensIn(text: string) {
  const others = text.replace(/[a-z ]+/gi, "");
  return Math.ceil((text.length - others.length) / 4) + encoder.encode(others).length;
}

const NARROWNESS = { tenant: 0, team: 1, person: 2 };
const conditions = (lesson: Version) => lesson.trigger.length + (lookupKeyOf(lesson) === undefined ? 0 : 1);

/** The narrower scope first, then the one with more conditions, then the one with more exceptions. */
export const bySpecificity = (a: Version, b: Version) =>
  NARROWNESS[b.scope.type] - NARROWNESS[a.scope.type] ||
  conditions(b) - conditions(a) ||
  b.exceptions.length - a.exceptions.length;

const PREFACE =
  "Reviewers approved these lessons from past corrections, and they match this case. Follow them, also where the general policy says otherwise.";
const PREFACE_FOR_RECORDS =
  "Reviewers approved these lessons from past corrections. Follow each for the records that meet its conditions, also where the general policy says otherwise.";
const THIS_CASE = "For this case: ";
const WHY = "Why: reviewers approved these lessons, which override the general policy.";
const BREAK = "\n\n";

export const costOf = (paragraph: string) => tokensIn(BREAK + paragraph);

/** Recall has matched the case already, so the model gets the conclusion first and need not work it out again. */
function openingOf(conclusion: string, budget: number) {
  const opening = `${THIS_CASE}${conclusion}.\n${WHY}`;
  return conclusion && tokensIn(opening) <= budget / 2 ? opening : PREFACE;
}

/** What the lessons come to for one of the records that an agent has looked up, if anything. */
export interface RecordConclusion {
  noun: string;
  id: string;
  conclusion: string | undefined;
}

/** Joins the texts of several recalls under one opening, which says which record each conclusion is for. */
export function textForRecords(texts: readonly string[], records: readonly RecordConclusion[]) {
  const paragraphs = texts.flatMap((text) => text.split(BREAK));
  const rest = paragraphs.filter((paragraph) => paragraph !== PREFACE && !paragraph.startsWith(THIS_CASE));
  const lines = records.flatMap(({ noun, id, conclusion }) =>
    conclusion ? `For ${asValue(noun || "record")} ${asValue(id)} only: ${conclusion}.` : [],
  );
  const preface = rest.length < paragraphs.length ? [PREFACE_FOR_RECORDS] : [];
  return [...(lines.length > 0 ? [[...lines, WHY].join("\n")] : preface), ...rest].join(BREAK);
}

type Worded = Pick<Version, "level"> & { paragraph: string; cost: number };

/**
 * Fits lessons, sorted by specificity, into a token budget. Gates are kept even beyond it. The least specific others
 * are dropped, and a last line counts them and gives the combined advice from `together`.
 */
export function fitBudget<Lesson extends Worded>(
  lessons: readonly Lesson[],
  { conclusion, together }: { conclusion: string; together(): string | undefined },
  budget = DEFAULT_BUDGET,
): { text: string; leftOut: Lesson[] } {
  if (lessons.length === 0) return { text: "", leftOut: [] };
  const opening = openingOf(conclusion, budget);
  const textOf = (kept: readonly Lesson[]) => [opening, ...kept.map(({ paragraph }) => paragraph)].join(BREAK);
  const roomAfter = (kept: readonly Lesson[]) =>
    kept.reduce((room, { cost }) => room - cost, budget - tokensIn(opening));
  if (roomAfter(lessons) >= 0) return { text: textOf(lessons), leftOut: [] };

  const advice = together();
  const closing = (count: number) =>
    `Left out for length: ${counted(count, "lesson")}.${advice ? ` Together, all of them say: ${advice}.` : ""}`;
  let room = roomAfter(lessons.filter(({ level }) => level === "gate")) - costOf(closing(lessons.length));
  const [kept, leftOut]: [Lesson[], Lesson[]] = [[], []];
  for (const lesson of lessons) {
    if (lesson.level !== "gate") room -= lesson.cost;
    (lesson.level === "gate" || room >= 0 ? kept : leftOut).push(lesson);
  }
  return { text: textOf(kept) + (leftOut.length > 0 ? BREAK + closing(leftOut.length) : ""), leftOut };
}
