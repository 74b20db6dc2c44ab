import { factNamed, type KindSpec } from "../../kind/spec.ts";
import { notDeclared } from "../../lesson/describe.ts";
import type { Draft } from "../../lesson/lesson.ts";
import type { ValidationIssue } from "../form.ts";
import { validateAdvice } from "../rule/validate.ts";
import type { TableFields } from "./schema.ts";

export function validateTable(kind: KindSpec, lesson: Draft & TableFields): ValidationIssue | undefined {
  const { key, rows = [] } = lesson.table;
  if (!factNamed(kind, key)?.key) return { part: "table", problem: notDeclared(kind, "key", key) };
  if (lesson.action.decision !== null)
    return { part: "action", problem: "a table's rows give the decision, so it must be null" };
  const decisions = rows.map(({ decision }) => decision);
  return validateAdvice(kind, lesson, decisions);
}
