import { type Draft, draftSchema, type KindSpec } from "@overrule/core";
import { newKey, type Row, readRow, rowOf } from "./condition-row.ts";
import { FREE, type Parameter, parameterOf, readParameter } from "./parameter.ts";
import type { Reading } from "./typed.ts";

/** A lesson while it is being typed. */
export interface Form {
  /** The parts that need no reading. What the form has no field for passes through here unchanged. */
  draft: Draft;
  trigger: Row[];
  exceptions: { key: number; rows: Row[] }[];
  decision: string;
  parameters: Record<string, Parameter>;
}

/** The parameters that a lesson can have a rule for. */
export const ruledParameters = (kind: KindSpec) => kind.parameters.filter(({ type }) => type !== "text");

export function formOf(kind: KindSpec, lesson?: Draft | null): Form {
  const draft = draftSchema.parse(lesson ?? { trigger: [], action: { decision: null } });
  return {
    draft,
    trigger: draft.trigger.map((condition) => rowOf(kind, condition)),
    exceptions: draft.exceptions.map((all) => ({ key: newKey(), rows: all.map((one) => rowOf(kind, one)) })),
    decision: draft.action.decision ?? "",
    parameters: Object.fromEntries(
      ruledParameters(kind).map((field) => [field.name, parameterOf(field, draft.action[field.name])]),
    ),
  };
}

/** The lesson that the form says, or else what keeps it from saying one. */
export function readForm(kind: KindSpec, form: Form): { lesson?: Draft; problems: string[] } {
  const problems: string[] = [];
  function take<Value>({ value, problem }: Reading<Value>) {
    if (problem) problems.push(problem);
    return value === undefined ? [] : [value];
  }
  const conditions = (rows: Row[]) => rows.flatMap((row) => take(readRow(kind, row)));
  const { scope, guidance } = form.draft;
  const reach = {
    trigger: conditions(form.trigger),
    exceptions: form.exceptions.map(({ rows }) => conditions(rows)),
    scope: scope.type === "tenant" ? scope : { ...scope, id: scope.id.trim() },
  };
  if ("id" in reach.scope && reach.scope.id === "") problems.push(`Say which ${scope.type} it is for.`);

  let advice: Partial<Draft>;
  if (guidance) {
    const given = Object.entries(guidance).filter(([, words]) => words.trim() !== "");
    if (given.length === 0) problems.push("Say how the agent should write.");
    advice = {
      guidance: Object.fromEntries(given),
      action: { decision: null },
      steps: [],
      avoid: { tools: [], decisions: [] },
    };
  } else {
    const rules = ruledParameters(kind).flatMap((field) =>
      take(readParameter(field, form.parameters[field.name] ?? FREE)).map((rule) => [field.name, rule]),
    );
    const { steps, avoid } = form.draft;
    if (
      !form.draft.table &&
      form.decision.trim() === "" &&
      [rules, steps, avoid.tools, avoid.decisions].every((part) => part.length === 0)
    )
      problems.push("Choose what the agent should do, and the replay appears here.");
    advice = { action: { decision: form.decision.trim() || null, ...Object.fromEntries(rules) } };
  }
  if (problems.length > 0) return { problems: [...new Set(problems)] };

  const { data, error } = draftSchema.safeParse({ ...form.draft, ...reach, ...advice });
  return { lesson: data, problems: [...new Set(error?.issues.map(({ message }) => `${message}.`))] };
}
