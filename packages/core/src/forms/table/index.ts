import type { LessonForm } from "../form.ts";
import { conflictWithRule } from "../rule/conflict.ts";
import { describeMiss, describeTable, diagnoseTable } from "./describe.ts";
import { guardTable } from "./guard.ts";
import { lookUp, rowFor } from "./match.ts";
import { renameTable } from "./rename.ts";
import { replayTable } from "./replay.ts";
import type { TableFields } from "./schema.ts";
import { validateTable } from "./validate.ts";

/** A decision for each value of a key, such as an account for each vendor. */
export const table: LessonForm<TableFields> = {
  affectsAction: true,
  validate: validateTable,
  guard: guardTable,
  describe: describeTable,
  diagnose: diagnoseTable,
  adviceKey: (lesson) => lesson.table.key,
  lookup: {
    key: (lesson) => lesson.table.key,
    renamed: renameTable,
    ruleFor: rowFor,
    describeMiss,
    possibleDecisions: (lesson) => lesson.table.rows?.map((row) => row.decision),
    decisionsIn: (history, lesson) => lookUp(history, lesson.table),
  },
  conflict: conflictWithRule,
  replay: replayTable,
};
