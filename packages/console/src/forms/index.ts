import { type FormFields, type FormName, formOf } from "@overrule/core";
import type { Editor } from "./form.ts";
import { note } from "./note/index.ts";
import { rule } from "./rule/index.ts";
import { table } from "./table/index.tsx";
import { wording } from "./wording/index.ts";

const editors: Record<FormName, Editor> = { rule, table, wording, note };

export const editorOf = (lesson: FormFields) => editors[formOf(lesson)];

export const TOPICS = Object.entries(editors).flatMap(([name, { topic }]) => (topic ? { name, ...topic } : []));
