// An agent's lesson names its tools, and any step that must come first, as conditions. The form gives each its own input.
import { type Draft, derivedName, effectOf, NO_CALL, newKey, PROPOSED_TOOL, parseDerived } from "@overrule/core";
import type { Row } from "./comparison.ts";
import type { RuleRow } from "./parameter-rule.ts";

export const EFFECTS = [
  ["refuse", "refuse the call"],
  ["edit", "change its arguments"],
  ["swap", "call another tool instead"],
  ["require", "require a step first"],
] as const;
export type Effect = (typeof EFFECTS)[number][0];

/** The parts of the editor's form that say what a lesson does to a call. */
export interface CallForm {
  trigger: Row[];
  decision: string;
  parameters: Record<string, RuleRow>;
  /** Only an agent's lesson has one. */
  effect?: Effect;
}

const toolRow = ({ trigger }: CallForm) => trigger.find(({ fact, op }) => fact === PROPOSED_TOOL && op === "in");

export const toolsOf = (form: CallForm) => toolRow(form)?.picked ?? [];

export function withTools<F extends CallForm>(form: F, picked: string[]): F {
  const row = toolRow(form);
  if (!row)
    return { ...form, trigger: [{ key: newKey(), fact: PROPOSED_TOOL, op: "in", text: "", picked }, ...form.trigger] };
  const changed = picked.length > 0 ? { ...row, picked } : [];
  return { ...form, trigger: form.trigger.flatMap((one) => (one === row ? changed : one)) };
}

/** The tool that a row says was not called. */
function missedTool({ fact, op, text }: Row) {
  const expression = op === "is" && text === "false" ? parseDerived(fact) : undefined;
  return expression?.fn === "called" ? expression.args[0] : undefined;
}

export const requiredOf = ({ trigger }: CallForm) => trigger.flatMap((row) => missedTool(row) ?? []);

export function withRequired<F extends CallForm>(form: F, tools: string[]): F {
  const rows = tools.map(
    (tool): Row => ({ key: newKey(), fact: derivedName("called", [tool]), op: "is", text: "false", picked: [] }),
  );
  return { ...form, trigger: [...form.trigger.filter((row) => missedTool(row) === undefined), ...rows] };
}

export const hasOwnInput = (form: CallForm, row: Row) =>
  row === toolRow(form) || (form.effect === "require" && missedTool(row) !== undefined);

export function effectOfLesson(lesson: Draft, trigger: Row[]): Effect {
  const effect = effectOf(lesson);
  return effect === "refuse" && trigger.some(missedTool) ? "require" : effect;
}

export function withEffect<F extends CallForm>(form: F, effect: Effect): F {
  const refuses = effect === "refuse" || effect === "require";
  const rest = form.effect === "require" ? withRequired(form, []) : form;
  return { ...rest, effect, decision: refuses ? NO_CALL : "", parameters: {} };
}

/** An edit may name its own tool. Once the lesson is about other tools, that name would make it a swap. */
export const decisionOf = (form: CallForm) =>
  form.effect === "edit" && !toolsOf(form).includes(form.decision) ? "" : form.decision.trim();

export function problemOfEffect(form: CallForm) {
  if (form.effect === "require" && requiredOf(form).length === 0) return "Choose the step that must come first.";
  if (form.effect === "swap" && (form.decision === "" || toolsOf(form).includes(form.decision)))
    return "Choose the tool to call instead.";
}
