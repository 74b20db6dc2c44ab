import { MAX_TABLE_ROWS, nameSchema, type TableFields, withRows } from "@overrule/core";
import { z } from "zod";
import type { FileSection } from "../form.ts";

const schema = z
  .object({
    key: nameSchema.describe("The fact whose value is looked up."),
    rows: z
      .record(nameSchema, nameSchema, "Write a line for each value, as in `Acme: approve`")
      .refine((rows) => Object.keys(rows).length > 0, "A table needs a row")
      .refine((rows) => Object.keys(rows).length <= MAX_TABLE_ROWS, `A table has at most ${MAX_TABLE_ROWS} rows`)
      .describe("The decision for each value."),
  })
  .describe("Gives the decision, by the value of a key.");

/** One row on each line, so that a diff shows the rows that changed. */
export const tableSection: FileSection<TableFields> = {
  key: "table",
  schema,
  read(value) {
    const { key, rows } = value as z.infer<typeof schema>;
    return withRows({ key, size: 0 }, Object.entries(rows));
  },
  write: ({ table: { key, rows = [] } }) => ({ key, rows: new Map(rows.map((row) => [row.value, row.decision])) }),
};
