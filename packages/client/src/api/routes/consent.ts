import { signedInSchema } from "@overrule/core";
import { z } from "zod";
import { queryNumber, route } from "../route.ts";

const state = z.object({ capturing: z.boolean(), basis: z.string().nullable() });
/** `chat` is the same for the chat messages in which they correct the agent. Only staff have it. */
const consent = state.extend({ chat: state.optional() });

export const consentApi = {
  "GET /v1/consent": route(
    "Whether the signed-in person's decisions are captured",
    ["capture"],
    signedInSchema.partial().extend({
      /** For a delayed write: how long ago it was first tried. Consent that was given since then does not count. */
      msAgo: queryNumber.nonnegative().optional(),
    }),
    consent,
  ),
  "POST /v1/consent": route(
    "Give or withdraw consent",
    ["capture"],
    signedInSchema.partial().extend({
      granted: z.boolean(),
      /** When giving: consent to chat capture too. When withdrawing: withdraw from chat capture only. */
      chat: z.boolean().optional(),
      /**
       * For a delayed withdrawal: how long ago it was made. The person's decisions since then are
       * erased. It is a duration because a browser's clock may be wrong.
       */
      withdrawnMsAgo: z.int().min(0).optional(),
    }),
    consent,
  ),
};
