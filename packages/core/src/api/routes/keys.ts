import { z } from "zod";
import { nameSchema } from "../../names.ts";
import { ROLES } from "../roles.ts";
import { route } from "../route.ts";

export const keysApi = {
  "POST /v1/keys": route(
    "Create a key. It is shown once",
    ["admin"],
    z.object({ role: z.enum(ROLES), tenant: nameSchema.optional() }),
    z.object({ id: z.string(), key: z.string() }),
  ),
};
