import { kindHistorySchema, kindSpecSchema, nameSchema } from "@overrule/core";
import { z } from "zod";
import { nothing, route } from "../route.ts";

const storedKind = z.object({ version: z.int(), spec: kindSpecSchema });

export const kindsApi = {
  "GET /v1/kinds": route(
    "The current version of each kind",
    ["agent", "distiller", "reviewer"],
    nothing,
    z.object({ kinds: z.array(storedKind) }),
  ),
  "GET /v1/kinds/history": route(
    "Every version of a kind",
    ["distiller", "reviewer"],
    z.object({ kind: nameSchema }),
    kindHistorySchema,
  ),
  "POST /v1/kinds": route("Register a kind", ["admin"], z.object({ spec: kindSpecSchema }), storedKind),
};
