import { nameSchema, ROLES } from "@overrule/core";
import { z } from "zod";
import { route } from "../route.ts";

/** Only an operator with direct database access may name another tenant. */
const inTenant = z.object({ tenant: nameSchema.optional() });

const keySchema = z.object({
  id: z.string(),
  role: z.enum(ROLES),
  /** The key's last characters. */
  ending: z.string(),
  /** The host's id for the key's owner. */
  person: z.string().nullable(),
  qualified: z.array(z.string()),
  createdAt: z.string(),
  expiresAt: z.string(),
  revokedAt: z.string().nullable(),
});

export const keysApi = {
  "POST /v1/keys": route(
    "Create a key. It is shown once",
    ["admin"],
    inTenant.extend({
      role: z.enum(ROLES),
      /** The host's id for the key's owner. A personal key cannot act for anyone else. */
      person: nameSchema.optional(),
      name: nameSchema.optional(),
      /** The high-impact kinds whose lessons that person may approve. */
      qualified: z.array(nameSchema).max(100).default([]),
      expiresInDays: z.int().min(1).max(3650).default(365),
    }),
    z.object({ id: z.string(), key: z.string(), expiresAt: z.string() }),
  ),
  "GET /v1/keys": route("Keys, oldest first", ["admin"], inTenant, z.object({ keys: z.array(keySchema) })),
  "POST /v1/keys/{id}/revoke": route(
    "Revoke a key and end its sessions, on every instance within a second",
    ["admin"],
    inTenant.extend({ id: z.uuid() }),
    keySchema,
  ),
};
