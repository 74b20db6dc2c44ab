import {
  COMMON,
  type Draft,
  type History,
  hasCommonPhrases,
  type Origin,
  OverruleError,
  validateLesson,
  type WordingFields,
} from "@overrule/core";
import { redact, redactIdentifier } from "@overrule/language/redact";
import { termsOfLesson } from "../../privacy/kept-terms.ts";

/**
 * Validates and redacts a lesson's guidance. A reviewer may write any phrase; the distiller may
 * only use common ones.
 */
export function admitGuidance(history: History, lesson: Draft & WordingFields, origin: Origin): Draft {
  const { guidance } = lesson;
  const refusal = (code: string, problem: string) =>
    new OverruleError(422, code, `lesson.guidance: ${problem}.`, "lesson.guidance");
  // A revision may have inherited a level that wording lessons do not allow.
  const unfit = validateLesson(history.kind, lesson);
  if (unfit) throw refusal("invalid_lesson", unfit.problem);
  // Names and street addresses are allowed: either a reviewer wrote the phrase, or it appears in
  // many people's edits.
  if ([guidance.avoid, guidance.use].some((phrase) => phrase && redactIdentifier(phrase) !== phrase))
    throw refusal("invalid_lesson", "a phrase may hold no personal value or secret");
  if (origin === "distiller" && !hasCommonPhrases(history, guidance))
    throw refusal(
      "blocked",
      `a learned phrase must be in the edits of ${COMMON.subjects} subjects and ${COMMON.people} people`,
    );
  return guidance.prose
    ? {
        ...lesson,
        guidance: {
          prose: redact(guidance.prose, [], () => termsOfLesson(history.kind, lesson))
            .slice(0, 300)
            .replace(/\p{Surrogate}$/u, ""),
        },
      }
    : lesson;
}
