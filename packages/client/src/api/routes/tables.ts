import {
  lessonSchema,
  MAX_TABLE_ROWS,
  nameSchema,
  ROW_CHANGES,
  replaySchema,
  tableSchema,
  traceSchema,
} from "@overrule/core";
import { z } from "zod";
import { as, ifState, queryNumber, route, versionPath } from "../route.ts";

const rowSchema = z.object({
  value: z.string(),
  /** Null in a row that the version removes. */
  decision: z.string().nullable(),
  /** Its decision in the version in force. */
  was: z.string().nullable(),
  change: z.enum(ROW_CHANGES).nullable(),
  /** How many unprompted decisions agree with the row. */
  evidence: z.int(),
  replay: replaySchema.pick({ fixed: true, broken: true, agrees: true, missed: true, verdict: true, notes: true }),
});

export const tablesApi = {
  "GET /v1/lessons/{id}/versions/{version}/table": route(
    "The whole table of a version of a lesson",
    ["distiller", "reviewer"],
    versionPath,
    tableSchema,
  ),
  "GET /v1/lessons/{id}/versions/{version}/table/rows": route(
    "Search a table's rows, each on a fresh replay. Failing rows come first, then those with most evidence",
    ["reviewer"],
    versionPath.extend({
      /** Part of a value or a decision, in any letter case. */
      search: z.string().max(256).default(""),
      /** `changes` are those against the version in force; `doubtful` rows are thin or fail. */
      show: z.enum(["changes", "all", "doubtful"]).default("changes"),
      offset: queryNumber.min(0).default(0),
      limit: queryNumber
        .min(1)
        .max(2 * MAX_TABLE_ROWS)
        .default(50),
    }),
    z.object({ rows: z.array(rowSchema), total: z.int(), comparedWith: z.int().nullable(), struck: z.int() }),
  ),
  "GET /v1/lessons/{id}/versions/{version}/table/decisions": route(
    "The newest decisions for one value of a table's key",
    ["reviewer"],
    versionPath.extend({ value: nameSchema }),
    z.object({ traces: z.array(traceSchema), total: z.int() }),
  ),
  "POST /v1/lessons/{id}/versions/{version}/table/strike": route(
    "Propose the next version without some rows. Striking a change or a removal keeps the row that is in force",
    ["reviewer"],
    versionPath.extend({ values: z.array(nameSchema).min(1).max(MAX_TABLE_ROWS), as, ifState }),
    lessonSchema,
  ),
};
