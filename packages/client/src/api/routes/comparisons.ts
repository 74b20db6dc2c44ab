import { comparisonSchema, MAX_COMPARISONS, nameSchema } from "@overrule/core";
import { z } from "zod";
import { route, versionPath } from "../route.ts";

export const comparisonsApi = {
  "POST /v1/lessons/{id}/versions/{version}/comparisons": route(
    "Attach a model's answers to past requests, with and without a proposed note, in place of those before",
    ["distiller"],
    versionPath.extend({
      /** `trace` is one of the note's instructions. Any other is passed over. */
      comparisons: z
        .array(comparisonSchema.extend({ trace: nameSchema }))
        .max(MAX_COMPARISONS)
        .default([]),
    }),
    z.object({ stored: z.int() }),
  ),
};
