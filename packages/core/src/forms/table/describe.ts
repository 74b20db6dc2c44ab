import { counted } from "@overrule/language";
import { describeConditions, factLabel } from "../../condition/describe.ts";
import type { KindSpec } from "../../kind/spec.ts";
import { withParameters } from "../../lesson/describe.ts";
import type { Draft } from "../../lesson/lesson.ts";
import type { Replay } from "../../replay/summary.ts";
import { describeAdvice } from "../rule/describe.ts";
import { ROW_CHANGES, type TableFields } from "./schema.ts";

/** A table in a few words, however many rows it has. */
export function describeTable(kind: KindSpec, lesson: Draft & TableFields) {
  const { trigger, action, table } = lesson;
  const key = factLabel(kind, table.key);
  const also = trigger.length > 0 ? describeConditions(kind, trigger) : "";
  return {
    title: `Decide by ${key}, from a table of ${counted(table.rows?.length ?? table.size, "row")}${also && `, when ${also}`}`,
    when: `the table has a row for the ${key}${also && `, and ${also}`}`,
    do: describeAdvice(kind, lesson, withParameters(kind, "decide as its row says", action)),
  };
}

export const describeMiss = (kind: KindSpec, { table }: TableFields) =>
  `Its table has no row for this ${factLabel(kind, table.key)}, or one that a limit rules out.`;

export function diagnoseTable(kind: KindSpec, { table }: TableFields, { corrections, rows, comparedWith }: Replay) {
  const key = factLabel(kind, table.key);
  return {
    symptom: `People made a decision that the agent had not proposed, ${counted(corrections, "time")}.`,
    rootCause:
      comparedWith === null
        ? `People decide by ${key}, and the agent was not told what goes with each.`
        : `The version before this one lacks rows, or has some that people no longer follow.`,
    notFor: ["the table has no row"],
    difference: ROW_CHANGES.flatMap((change) => (rows?.[change] ? `Rows ${change}: ${rows[change]}` : [])),
  };
}
