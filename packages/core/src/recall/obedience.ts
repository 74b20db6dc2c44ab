import { applies } from "../condition/evaluate.ts";
import type { Situation } from "../derived/situation.ts";
import { forms, lessonForCase } from "../forms/index.ts";
import { stepsFirst } from "../forms/rule/describe-call.ts";
import type { KindSpec } from "../kind/spec.ts";
import { effectOf, isAboutTool, mayConcern } from "../lesson/call-effect.ts";
import { factsFor } from "../lesson/facts-for.ts";
import { formOf, type Version } from "../lesson/lesson.ts";
import type { Checked } from "../trace/trace.ts";

type Verdict = "obeyed" | "ignored" | "corrected";

/**
 * Prepares to judge whether an agent that had read a lesson followed it. Undefined for a lesson that no trace can show
 * to be followed, such as a note. `showsObeying` is false where obeying means making no call, which leaves no trace.
 */
export function obedienceIn(kind: KindSpec, lesson: Version) {
  const form = forms[formOf(lesson)];
  const { action, avoid } = lesson;
  const setsNothing = Object.values(action).every((rule) => rule === null) && !form.lookup;
  const isCheckable = form.affectsAction && !(setsNothing && avoid.decisions.length + avoid.tools.length === 0);
  // A draft is not stored, so only a check shows whether it followed a lesson on wording.
  if (!isCheckable && (form.affectsAction || lesson.level === "advise")) return undefined;
  const isIts = ({ lesson: ref, cause }: Checked["objections"][number]) =>
    ref?.id === lesson.id && cause === "contradicts";
  const steps = kind.agent ? stepsFirst(lesson) : [];
  const anyTool = { ...lesson, trigger: lesson.trigger.filter((condition) => !isAboutTool(condition)) };

  /** Undefined where the lesson has no bearing on the proposal, or the trace does not show. */
  function judge(situation: Situation, checked: Checked | null): Verdict | undefined {
    const { proposed, called } = situation;
    if (checked?.objections.some(isIts)) return checked.withdrawn ? "corrected" : "ignored";
    if (checked?.firstAttempt?.objections.some(({ lesson: ref }) => ref?.id === lesson.id)) return "corrected";
    if (!proposed) return undefined;
    const facts = factsFor(kind, lesson, situation);
    if (applies(lesson, facts) !== true) {
      if (!kind.agent) return undefined;
      // An agent that follows a swap, or takes a step first, makes a call that the lesson's conditions no longer match.
      const isSwapped = proposed.decision === action.decision && applies(anyTool, facts) === true;
      const tookStep = mayConcern(lesson, proposed.decision) && steps.some((step) => called?.includes(step));
      return isSwapped || tookStep ? "obeyed" : undefined;
    }
    if (!isCheckable) return checked ? "obeyed" : undefined;
    const rule = lessonForCase(kind, lesson, facts);
    if (!rule) return undefined;
    const conflict = form.conflict(kind, rule, facts, { proposed, tools: called });
    return !conflict ? "obeyed" : conflict.cause === "contradicts" ? "ignored" : undefined;
  }

  return { judge, showsObeying: !kind.agent || effectOf(lesson) !== "refuse" || steps.length > 0 };
}
