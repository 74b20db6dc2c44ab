import { conditionsOf } from "../condition/condition.ts";
import { applies } from "../condition/evaluate.ts";
import { sourcesOf } from "../derived/field.ts";
import type { Situation } from "../derived/situation.ts";
import { forms, lessonForCase } from "../forms/index.ts";
import { stepsFirst } from "../forms/rule/describe-call.ts";
import { factNamed, type KindSpec } from "../kind/spec.ts";
import { effectOf, isAboutTool, mayConcern, PROPOSED_TOOL } from "../lesson/call-effect.ts";
import { factsFor } from "../lesson/facts-for.ts";
import { formOf, type Version } from "../lesson/lesson.ts";
import type { Checked } from "../trace/trace.ts";

type Verdict = "obeyed" | "ignored" | "corrected";

/** As in "when the proposed amount is above 500, give at most 500": a proposal that follows it no longer matches it. */
function undoesItself(kind: KindSpec, lesson: Version) {
  const { action, avoid } = lesson;
  const changesDecision = kind.agent ? effectOf(lesson) === "swap" : !!action.decision || avoid.decisions.length > 0;
  return conditionsOf(lesson).some((condition) => {
    const field = factNamed(kind, condition.fact);
    if (condition.fact === PROPOSED_TOOL) return !kind.agent && changesDecision;
    const read = (field ? sourcesOf(field) : []).filter((source) => kind.parameters.includes(source));
    return read.some(({ name }) => changesDecision || (action[name] ?? null) !== null);
  });
}

/**
 * Prepares to judge whether an agent that had read a lesson followed it. Undefined for a lesson that no trace can show
 * to be followed, such as a note. `showsObeying` is false where obeying means making no call, or one that the
 * lesson does not match.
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
    const first = checked?.firstAttempt?.objections.find(({ lesson: ref }) => ref?.id === lesson.id);
    // The first attempt did not show whether an amount had been adjusted, so it may well have obeyed.
    if (first && !isIts(first) && checked?.objections.some(isIts)) return undefined;
    if (checked?.objections.some(isIts)) return checked.withdrawn ? "corrected" : "ignored";
    // A second attempt that could not be read or checked has corrected nothing.
    if (first)
      return checked?.objections.some(({ lesson: ref }) => !ref || ref.id === lesson.id) ? "ignored" : "corrected";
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

  const refuses = !!kind.agent && effectOf(lesson) === "refuse" && steps.length === 0;
  return { judge, showsObeying: !refuses && !undoesItself(kind, lesson) };
}
