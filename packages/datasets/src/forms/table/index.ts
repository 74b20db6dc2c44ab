import { compareTables, parsed, type TableFields } from "@overrule/core";
import { counted, quote } from "@overrule/language";
import { allOf } from "../../skills/conditions.ts";
import type { Exporter } from "../form.ts";
import { actionSteps } from "../rule/index.ts";
import { tableSection } from "./file.ts";

const TABLE_FILE = "table.jsonl";

export const table: Exporter<TableFields> = {
  verb: "decide",
  file: tableSection,
  steps(kind, lesson) {
    const { size, key } = lesson.table;
    const search = `Search [${TABLE_FILE}](${TABLE_FILE}) (${counted(size, "row")}) for the line whose "value" is exactly the case's ${quote(key)}, and decide as its "decision" says.`;
    return actionSteps(kind, lesson, search);
  },
  conditions: (lesson) => [`${TABLE_FILE} has a row for its ${quote(lesson.table.key)}`],
  exclusions(kind, lesson) {
    const decisions = new Set(lesson.table.rows?.map(({ decision }) => decision));
    const limits = kind.limits.filter(({ never }) => decisions.has(never));
    return limits.map(({ never, when }) => `the row says ${quote(never)}, and ${allOf(when)}`);
  },
  attachment: {
    name: TABLE_FILE,
    detach: (lesson) => ({
      text: lesson.table.rows?.map(({ value, decision }) => `${quote({ value, decision })}\n`).join(""),
      rest: { ...lesson, table: { key: lesson.table.key } },
    }),
    attach: (rest, text) => ({
      ...rest,
      table: { ...rest.table, rows: text?.split("\n").filter(Boolean).map(parsed) },
    }),
  },
  isSame: (stored, imported) => compareTables(stored.table, imported.table).every(({ change }) => !change),
};
