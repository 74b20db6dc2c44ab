import type { TableFields } from "@overrule/core";
import type { CommandForm } from "../form.ts";

export const table: CommandForm<TableFields> = {
  readRows: (client, { id, version }, limit) =>
    client("GET /v1/lessons/{id}/versions/{version}/table/rows", { id, version, limit }),
  notCompared: "its rows",
  sampleKey: ({ table: { key, rows } }) => ({ [key]: rows?.[0]?.value ?? "" }),
};
