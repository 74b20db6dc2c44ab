import { callAdviceSchema, checkSchema, enforcementSchema, MAX_STEPS, nameSchema } from "@overrule/core";
import { z } from "zod";
import { nothing, route } from "../route.ts";
import { recallApi } from "./recall.ts";

const asked = recallApi["POST /v1/recall"].input;

export const checkApi = {
  "POST /v1/check": route(
    "Hold a proposal against the lessons at `verify` and `gate`. It stores nothing and carries nothing out",
    ["agent", "reviewer"],
    asked
      .omit({ budget: true, called: true, request: true, names: true, waitForModel: true })
      .extend({
        /** Null where the case could not be loaded: then any gate may apply. */
        facts: asked.shape.facts.unwrap().nullable(),
        proposed: z.record(z.string(), z.unknown()).optional(),
        /** The other tools that the agent has called for the case, or is about to. */
        tools: z.array(nameSchema).max(MAX_STEPS).optional(),
        /** The proposal that was sent back with `retry`, if this is the second attempt. `facts` default to this one's. */
        firstAttempt: z
          .object({ proposed: z.record(z.string(), z.unknown()), facts: z.record(z.string(), z.unknown()).optional() })
          .optional(),
      })
      .refine(({ proposed, tools }) => proposed ?? tools, { path: ["proposed"], error: "Give `proposed` or `tools`" }),
    checkSchema.extend({
      /**
       * For an agent: the call that its lessons, at any level, advise instead of the proposed one.
       */
      advice: callAdviceSchema.optional(),
    }),
  ),
  "GET /v1/check/levels": route(
    "How far each kind's lessons are enforced. Remember it, to know what to do when Overrule cannot be reached",
    ["agent", "reviewer"],
    nothing,
    z.object({ kinds: z.array(enforcementSchema.extend({ kind: z.string() })) }),
  ),
};
