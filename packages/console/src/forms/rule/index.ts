import type { KindSpec } from "@overrule/core";
import { decisionOf, problemOfEffect } from "../../editor/call-effect.ts";
import { type Form, rulableIn } from "../../editor/form.ts";
import { NO_RULE, readRule } from "../../editor/parameter-rule.ts";
import type { Editor } from "../form.ts";
import { RuleFields } from "./fields.tsx";

/** The decision and the parameters that were typed. */
export function readAction(kind: KindSpec, form: Form) {
  const readings = rulableIn(kind, form).map((field) => ({
    name: field.name,
    ...readRule(kind, field, form.parameters[field.name] ?? NO_RULE),
  }));
  const rules = readings.flatMap(({ name, value }) => (value === undefined ? [] : [[name, value]]));
  const unset = Object.entries(form.draft.action).filter(([, rule]) => rule === null);
  const decision = decisionOf(form);
  return {
    advice: { action: { ...Object.fromEntries(unset), decision: decision || null, ...Object.fromEntries(rules) } },
    problems: readings.flatMap(({ problem }) => problem || []),
    isEmpty: decision === "" && rules.length === 0,
  };
}

export const rule: Editor = {
  Fields: RuleFields,
  read(kind, form) {
    const { advice, problems, isEmpty } = readAction(kind, form);
    const { steps, avoid } = form.draft;
    const ofEffect = problemOfEffect(form);
    if (ofEffect) problems.push(ofEffect);
    else if (isEmpty && [steps, avoid.tools, avoid.decisions].every((part) => part.length === 0))
      problems.push("Choose what the agent should do, and the replay appears here.");
    return { advice, problems };
  },
};
