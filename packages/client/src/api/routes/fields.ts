import { cataloguedFieldSchema, FIELD_PARTS, nameSchema } from "@overrule/core";
import { z } from "zod";
import { as, route } from "../route.ts";

export const fieldsApi = {
  "GET /v1/fields": route(
    "The fields that were discovered in an agent's calls, whether each is stored, and why",
    ["reviewer"],
    z.object({ kind: nameSchema }),
    z.object({ fields: z.array(cataloguedFieldSchema), mayDrop: z.boolean() }),
  ),
  "POST /v1/fields/drop": route(
    "Delete a field's stored values, and never store it again. Lessons that use it are flagged, and gates fail closed",
    ["admin"],
    z.object({
      kind: nameSchema,
      name: nameSchema,
      /** Needed only where a fact and an argument share the name. */
      part: z.enum(FIELD_PARTS).optional(),
      as,
    }),
    cataloguedFieldSchema,
  ),
};
