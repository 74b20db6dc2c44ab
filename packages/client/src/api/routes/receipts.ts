import { MAX_STEPS, nameSchema } from "@overrule/core";
import { z } from "zod";
import { route } from "../route.ts";

const receipts = z.object({
  /** The agent's name. */
  kind: nameSchema,
  /** A digest of the thread's id. */
  thread: nameSchema.optional(),
  receipts: z
    .array(
      z.object({
        /** A digest of the call: its thread, tool and arguments. */
        call: nameSchema,
        /** A digest of its result. */
        result: nameSchema,
        tool: nameSchema.optional(),
        /** The same call's digest with its arguments in another form, as after a schema has added defaults. */
        sameAs: nameSchema.optional(),
      }),
    )
    .max(MAX_STEPS),
});

export const receiptsApi = {
  "POST /v1/receipts": route(
    "Note the tool results that a server saw. A later result of the same call replaces the earlier one",
    ["agent"],
    receipts,
    z.object({}),
  ),
  "POST /v1/receipts/verify": route(
    "Whether each result is the last that a server saw for its call, within seven days, and which tools of the thread had other calls",
    ["agent"],
    receipts,
    z.object({ seen: z.array(z.boolean()), omitted: z.array(z.string()) }),
  ),
};
