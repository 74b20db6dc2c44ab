import type { Lookup } from "../form.ts";
import type { TableFields } from "./schema.ts";

export const renameTable: Lookup<TableFields>["renamed"] = ({ table }, { fact, decision }) => ({
  table: {
    ...table,
    key: fact(table.key),
    ...(table.rows && { rows: table.rows.map((row) => ({ ...row, decision: decision(row.decision) })) }),
    ...(table.struck && {
      struck: table.struck.map((row) => ({ ...row, decision: row.decision && decision(row.decision) })),
    }),
  },
});
