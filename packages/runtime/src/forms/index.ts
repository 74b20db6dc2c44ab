import { type Draft, type FormFields, type FormName, formOf } from "@overrule/core";
import type { Context } from "../context.ts";
import type { VersionRow } from "../lessons/versions.ts";
import type { FormHandler, StoredVersion } from "./form.ts";
import { note } from "./note/index.ts";
import { rule } from "./rule/index.ts";
import { table } from "./table/index.ts";
import { wording } from "./wording/index.ts";

const handlers: Record<FormName, FormHandler> = { rule, table, wording, note };

export const handlerOf = (lesson: FormFields) => handlers[formOf(lesson)];

export const copyFinders = () => Object.values(handlers).flatMap(({ erasable }) => erasable?.findCopies?.() ?? []);

export const erasableTextOf = (lesson: Draft) => handlerOf(lesson).erasable?.textOf(lesson) ?? null;

/** A version's content as it is inserted. It can never change, so it leaves out erasable text. */
export function storedContentOf(lesson: Draft) {
  const { erasable, storedContent } = handlerOf(lesson);
  const kept = erasable?.withText(lesson, {}) ?? lesson;
  return storedContent?.(kept) ?? kept;
}

/** Puts a stored version's erasable text back into its content. */
export function restoreText<Row extends Pick<VersionRow, "content" | "erasableText">>(row: Row) {
  const { content, erasableText } = row;
  if (erasableText) row.content = handlerOf(content).erasable?.withText(content, erasableText) ?? content;
  return row;
}

/** Loads the parts of a version that its form stores separately, such as a table's rows. */
export async function loadWhole<Row extends StoredVersion>(context: Context, row: Row) {
  await handlerOf(row.content).load?.(context, row);
  return row;
}
