import { type FormFields, type FormName, formOf } from "@overrule/core";
import type { Context } from "../context.ts";
import type { FormHandler, StoredVersion } from "./form.ts";
import { rule } from "./rule/index.ts";
import { table } from "./table/index.ts";
import { wording } from "./wording/index.ts";

const handlers: Record<FormName, FormHandler> = { rule, table, wording };

export const handlerOf = (lesson: FormFields) => handlers[formOf(lesson)];

/** A version with all that its form stores apart from it, such as a table's rows. */
export async function loadWhole<Row extends StoredVersion>(context: Context, row: Row) {
  await handlerOf(row.content).load?.(context, row);
  return row;
}
