import { type FormFields, type FormName, formOf } from "@overrule/core";
import type { CommandForm } from "./form.ts";
import { note } from "./note/index.ts";
import { rule } from "./rule/index.ts";
import { table } from "./table/index.ts";
import { wording } from "./wording/index.ts";

const commandForms: Record<FormName, CommandForm> = { rule, table, wording, note };

export const commandFormOf = (lesson: FormFields) => commandForms[formOf(lesson)];
