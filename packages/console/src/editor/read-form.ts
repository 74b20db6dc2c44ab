import {
  type ConditionRow,
  type Draft,
  draftSchema,
  factLabel,
  factNamed,
  type KindSpec,
  type Parsed,
  readRow,
} from "@overrule/core";
import { editorOf } from "../forms/index.ts";
import type { Form } from "./form.ts";
import { TYPED } from "./typed.ts";

/** The lesson that the form says, or else what keeps it from saying one. */
export function readForm(kind: KindSpec, form: Form): { lesson?: Draft; problems: string[] } {
  const problems: string[] = [];
  function take<Value>({ value, problem }: Parsed<Value>) {
    if (problem) problems.push(problem);
    return value === undefined ? [] : [value];
  }
  function conditionIn(row: ConditionRow) {
    const field = factNamed(kind, row.fact);
    if (field) return readRow(field, row, TYPED);
    return { problem: `“${factLabel(kind, row.fact)}” is no longer a fact. Choose another, or remove the condition.` };
  }
  const conditions = (rows: ConditionRow[]) => rows.flatMap((row) => take(conditionIn(row)));
  const { scope } = form.draft;
  const reach = {
    trigger: conditions(form.trigger),
    exceptions: form.exceptions.map(({ rows }) => conditions(rows)),
    scope: scope.type === "tenant" ? scope : { ...scope, id: scope.id.trim() },
  };
  if ("id" in reach.scope && reach.scope.id === "") problems.push(`Say which ${scope.type} it is for.`);

  const { advice, problems: ofAdvice } = editorOf(form.draft).read(kind, form);
  problems.push(...ofAdvice);
  if (problems.length > 0) return { problems: [...new Set(problems)] };

  const { data, error } = draftSchema.safeParse({ ...form.draft, ...reach, ...advice });
  return { lesson: data, problems: [...new Set(error?.issues.map(({ message }) => `${message}.`))] };
}
