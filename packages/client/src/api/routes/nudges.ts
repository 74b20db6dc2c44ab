import { MODES, nameSchema } from "@overrule/core";
import { z } from "zod";
import { nothing, route } from "../route.ts";

const timing = z.object({ cron: z.string(), timeZone: z.string(), words: z.string() });

const subscription = z.object({
  channel: z.string(),
  address: z.string(),
  /** An unconfirmed address receives only its confirmation code. */
  confirmed: z.boolean(),
  /** A new, unconfirmed address. Messages go to the confirmed one until then. */
  pending: z.object({ channel: z.string(), address: z.string() }).nullable(),
  /** The person's keys have been revoked or have expired. Nothing is sent until they have another. */
  paused: z.boolean(),
  mode: z.enum(MODES),
  /** The digest's own timing, where it does not follow the tenant's. */
  timing: timing.nullable(),
  sentAt: z.string().nullable(),
  /** Consecutive failures since the last successful message. */
  failures: z.int(),
});
export type Subscription = z.infer<typeof subscription>;

const settings = z.object({
  channels: z.array(z.object({ name: z.string(), label: z.string(), addressLabel: z.string() })),
  /** The tenant's `digest` schedule. */
  digest: timing.nullable(),
  subscription: subscription.nullable(),
});

/** Only an admin names a person. Anyone else acts for themselves. */
const person = nameSchema.optional();

export const nudgesApi = {
  "GET /v1/nudges": route("The channels, and how you are nudged", ["capture", "reviewer"], nothing, settings),
  "POST /v1/nudges": route(
    "Change how you are nudged. A new address is sent a code, which a later call gives back to prove it",
    ["capture", "reviewer"],
    z.object({
      person,
      channel: nameSchema.optional(),
      address: z
        .string()
        .trim()
        .min(1, "Give an address.")
        .max(254, "An address has at most 254 characters.")
        .optional(),
      code: z.string().max(40, "That is too long for a code. One looks like 4F1A-09BC-77D2.").optional(),
      mode: z.enum(MODES).optional(),
      /** Null goes back to the tenant's `digest` schedule. */
      cron: z.string().max(256, "That is too long for a cron expression.").pipe(nameSchema).nullish(),
      timeZone: z.string().max(256, "That is too long for a time zone.").pipe(nameSchema).optional(),
    }),
    settings,
  ),
  "POST /v1/nudges/stop": route(
    "Stop your nudges, and delete the address",
    ["capture", "reviewer"],
    z.object({ person }),
    z.object({ stopped: z.boolean() }),
  ),
  "GET /v1/nudges/subscriptions": route(
    "Who is nudged and how, and which schedules and channels keep failing",
    ["admin"],
    nothing,
    z.object({ subscriptions: z.array(subscription.extend({ person: z.string() })), failing: z.array(z.string()) }),
  ),
};
