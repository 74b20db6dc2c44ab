import { MAX_STEPS, nameSchema } from "@overrule/core";
import { z } from "zod";
import { route } from "../route.ts";

const receipts = z.object({
  /** The agent's name. */
  kind: nameSchema,
  /** A digest of each call (its thread, tool and arguments), and one of its result. */
  receipts: z.array(z.object({ call: nameSchema, result: nameSchema })).max(MAX_STEPS),
});

export const receiptsApi = {
  "POST /v1/receipts": route(
    "Note the tool results that a server saw. A later result of the same call replaces the earlier one",
    ["agent"],
    receipts,
    z.object({}),
  ),
  "POST /v1/receipts/verify": route(
    "Whether each result is the last that a server saw for its call, within seven days",
    ["agent"],
    receipts,
    z.object({ seen: z.array(z.boolean()) }),
  ),
};
