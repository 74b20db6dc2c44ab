import { counted } from "@overrule/language";
import { describeConditions, factLabel } from "../condition/describe.ts";
import type { KindSpec } from "../kind/spec.ts";
import type { Draft } from "../lesson/lesson.ts";
import type { Replay } from "../replay/summary.ts";
import { ROW_CHANGES, type Table } from "./table.ts";

/** A table in a few words, however many rows it has. */
export function tableSentences(kind: KindSpec, { trigger }: Draft, table: Table) {
  const key = factLabel(kind, table.key);
  const also = trigger.length > 0 ? describeConditions(kind, trigger) : "";
  return {
    title: `Decide by ${key}, from a table of ${counted(table.rows?.length ?? table.size, "row")}${also && `, when ${also}`}`,
    when: `the table has a row for the ${key}${also && `, and ${also}`}`,
  };
}

export function diagnoseTable(kind: KindSpec, table: Table, { corrections, rows, comparedWith }: Replay) {
  const key = factLabel(kind, table.key);
  return {
    symptom: `People made a decision that the agent had not proposed, ${counted(corrections, "time")}.`,
    rootCause:
      comparedWith === null
        ? `People decide by ${key}, and the agent was not told what goes with each.`
        : `The version before this one lacks rows, or has some that people no longer follow.`,
    difference: ROW_CHANGES.flatMap((change) => (rows?.[change] ? `Rows ${change}: ${rows[change]}` : [])),
  };
}
