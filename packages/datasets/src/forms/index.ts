import { type FormFields, type FormName, formOf } from "@overrule/core";
import type { Exporter } from "./form.ts";
import { note } from "./note/index.ts";
import { rule } from "./rule/index.ts";
import { table } from "./table/index.ts";
import { wording } from "./wording/index.ts";

const exporters: Record<FormName, Exporter> = { rule, table, wording, note };

export const exporterOf = (lesson: FormFields) => exporters[formOf(lesson)];

export const ATTACHMENTS = Object.values(exporters).flatMap(({ attachment }) => attachment?.name ?? []);

export const FILE_SECTIONS = Object.values(exporters).flatMap(({ file }) => file ?? []);
