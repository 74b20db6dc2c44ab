import { type Draft, draftSchema, isRecalledByRequest, type KindSpec, type Parsed } from "@overrule/core";
import { editorOf } from "../forms/index.ts";
import { type Row, readCondition } from "./comparison.ts";
import type { Form } from "./form.ts";

/** The lesson in the form, or the problems that must be fixed first. */
export function readForm(kind: KindSpec, form: Form): { lesson?: Draft; problems: string[] } {
  const problems: string[] = [];
  function take<Value>({ value, problem }: Parsed<Value>) {
    if (problem) problems.push(problem);
    return value === undefined ? [] : [value];
  }
  // A note has no conditions. Any that were typed before it became one are hidden, and so cannot be mended.
  const conditions = (rows: Row[]) =>
    isRecalledByRequest(form.draft) ? [] : rows.flatMap((row) => take(readCondition(kind, row)));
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
