import { signedInSchema } from "@overrule/core";
import { z } from "zod";
import { route } from "../route.ts";

const consent = z.object({ capturing: z.boolean(), basis: z.string().nullable() });

export const consentApi = {
  "GET /v1/consent": route(
    "Whether the signed-in person's decisions are captured",
    ["capture"],
    signedInSchema.partial(),
    consent,
  ),
  "POST /v1/consent": route(
    "Give or withdraw consent",
    ["capture"],
    signedInSchema.partial().extend({
      granted: z.boolean(),
      /**
       * For a delayed withdrawal: how long ago it was made. The person's decisions since then are
       * erased. It is a duration because a browser's clock may be wrong.
       */
      withdrawnMsAgo: z.int().min(0).optional(),
    }),
    consent,
  ),
};
