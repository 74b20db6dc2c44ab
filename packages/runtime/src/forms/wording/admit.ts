import {
  COMMON,
  type Draft,
  type History,
  hasCommonPhrases,
  misfit,
  type Origin,
  OverruleError,
  type WordingFields,
} from "@overrule/core";
import { redact, redactIdentifier } from "@overrule/language/redact";
import { termsOfLesson } from "../../privacy/kept-terms.ts";

/** A lesson with its guidance as it may be stored. A reviewer may write any phrase; the distiller only a common one. */
export function admitGuidance(history: History, lesson: Draft & WordingFields, origin: Origin): Draft {
  const { guidance } = lesson;
  const refusal = (code: string, problem: string) =>
    new OverruleError(422, code, `lesson.guidance: ${problem}.`, "lesson.guidance");
  // A revision may have inherited a level that its words cannot have.
  const unfit = misfit(history.kind, lesson);
  if (unfit) throw refusal("invalid_lesson", unfit.problem);
  // A phrase may name a colleague or the address for returns: a reviewer wrote it, or many people's edits hold it.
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
