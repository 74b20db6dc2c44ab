import { callReviewSchema, nameSchema } from "@overrule/core";
import { z } from "zod";
import { route } from "../route.ts";

export const reviewsApi = {
  "POST /v1/reviews": route(
    "Store what a person did with an agent's call: accepted, rejected, edited or undid it, or made it unasked",
    ["capture"],
    callReviewSchema.extend({
      agent: nameSchema,
      /** From a server's key: the host's id for the person who decided, and their name. */
      actor: nameSchema.optional(),
      actorName: nameSchema.optional(),
    }),
    z.object({
      traceId: z.string(),
      /** No call is stored under this `threadId` and `callId` yet. Until one is, the review teaches nothing. */
      waiting: z.literal(true).optional(),
    }),
  ),
};
