import { type FormFields, type FormName, formOf } from "@overrule/core";
import type { Editor } from "./form.ts";
import { rule } from "./rule/index.ts";
import { table } from "./table/index.tsx";
import { wording } from "./wording/index.ts";

const editors: Record<FormName, Editor> = { rule, table, wording };

export const editorOf = (lesson: FormFields) => editors[formOf(lesson)];

export const TOPICS = Object.entries(editors).flatMap(([name, { topic }]) => (topic ? { name, ...topic } : []));
