import { MAX_BATCH_SIZE, nameSchema, traceInputSchema } from "@overrule/core";
import { z } from "zod";
import { as, route } from "../route.ts";

export const backfillApi = {
  "POST /v1/backfill": route(
    "Give stored traces the facts that they lack, all or none. What was captured is never overwritten",
    ["admin"],
    z.object({
      kind: nameSchema,
      cases: z
        .array(
          traceInputSchema.pick({ names: true }).extend({
            /** The case's id. For a trace that has no case, such as an imported one, the trace's own. */
            id: nameSchema,
            facts: z.record(z.string(), z.unknown()),
          }),
        )
        .max(MAX_BATCH_SIZE),
      as,
    }),
    z.object({
      /** Traces that gained a fact. */
      updated: z.int(),
      unchanged: z.int(),
      /** Values that differ from the captured ones, which were kept. */
      kept: z.int(),
      /** The ids for which there is no trace with facts. */
      notFound: z.array(z.string()),
    }),
  ),
};
