import { inWords } from "@overrule/language";
import { declines, vocabularyFor } from "@overrule/language/reading";
import type { KindSpec } from "./spec.ts";

/** Matches the whole name, since "escalate to collections" is an action like any other. */
const HAND_OFF =
  /^(?:escalat(?:ed?|ion)|refer(?:red)?|hand ?(?:off|over))(?: to (?:an? )?(?:human|person|manager|supervisor|reviewer))?$|^(?:human|manual|needs) review$/i;

const wordsOf = (decision: string) => inWords(decision).replaceAll("-", " ");

/** Whether a decision hands the case to a person. Where the kind does not declare it, the English name decides. */
export const handsOff = (kind: KindSpec, decision: string) =>
  kind.handsOff?.includes(decision) ?? (!kind.commits?.includes(decision) && HAND_OFF.test(wordsOf(decision)));

/**
 * Whether a decision puts the kind's stakes at risk, so that a lesson for it must stay near the amounts in its
 * evidence. Where the kind does not declare it, all do but hand-offs and those that are named as a refusal.
 */
export const commitsStakes = (kind: KindSpec, decision: string) =>
  kind.commits?.includes(decision) ??
  (!handsOff(kind, decision) && !declines(vocabularyFor(kind.languages), wordsOf(decision)));
