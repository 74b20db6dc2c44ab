import { draftSchema, flagInputSchema, flagSchema, kindSpecSchema, nameSchema, traceSchema } from "@overrule/core";
import { z } from "zod";
import { nothing, route } from "../route.ts";

export const flagsApi = {
  "GET /v1/flags": route(
    "Blocked lessons, disagreements, and corrections that nothing explains",
    ["distiller", "reviewer"],
    z.object({ kind: nameSchema.optional() }),
    z.object({ flags: z.array(flagSchema) }),
  ),
  "GET /v1/flags/{id}": route(
    "A flag, with the newest decisions behind it",
    ["reviewer"],
    z.object({ id: nameSchema }),
    z.object({
      flag: flagSchema,
      kind: kindSpecSchema,
      /** What one side of a disagreement does. */
      lesson: draftSchema.nullable(),
      traces: z.array(traceSchema),
    }),
  ),
  "POST /v1/flags": route(
    "Report what a person should look at in a kind. The runtime checks each report",
    ["distiller"],
    z.object({ kind: nameSchema, flags: z.array(flagInputSchema).max(200) }),
    nothing,
  ),
  "POST /v1/flags/{id}/dismiss": route(
    "Hide a flag until more decisions are behind it",
    ["reviewer"],
    z.object({
      id: nameSchema,
      /**
       * The flag's `count` as the reviewer saw it. The request is refused if the count has grown,
       * or another reviewer has dismissed the flag.
       */
      count: z.int().min(0).optional(),
    }),
    nothing,
  ),
};
