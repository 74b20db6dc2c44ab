import { FREE, type KindSpec, readParameter } from "@overrule/core";
import { type Form, ruledParameters } from "../../editor/form.ts";
import { TYPED } from "../../editor/typed.ts";
import type { Editor } from "../form.ts";
import { RuleFields } from "./fields.tsx";

/** The decision and the parameters that were typed. */
export function readAction(kind: KindSpec, form: Form) {
  const readings = ruledParameters(kind).map((field) => ({
    name: field.name,
    ...readParameter(field, form.parameters[field.name] ?? FREE, TYPED),
  }));
  const rules = readings.flatMap(({ name, value }) => (value === undefined ? [] : [[name, value]]));
  return {
    advice: { action: { decision: form.decision.trim() || null, ...Object.fromEntries(rules) } },
    problems: readings.flatMap(({ problem }) => problem || []),
    isEmpty: form.decision.trim() === "" && rules.length === 0,
  };
}

export const rule: Editor = {
  Fields: RuleFields,
  read(kind, form) {
    const { advice, problems, isEmpty } = readAction(kind, form);
    const { steps, avoid } = form.draft;
    if (isEmpty && [steps, avoid.tools, avoid.decisions].every((part) => part.length === 0))
      problems.push("Choose what the agent should do, and the replay appears here.");
    return { advice, problems };
  },
};
