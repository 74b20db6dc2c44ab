import { keyRoutes } from "../access/keys.ts";
import type { Handlers } from "../context.ts";
import { flagRoutes } from "../flags/routes.ts";
import { inboxRoutes } from "../inbox/routes.ts";
import { jobRoutes } from "../jobs/routes.ts";
import { kindRoutes } from "../kinds/register.ts";
import { lessonRoutes } from "../lessons/routes.ts";
import { consentRoutes } from "../privacy/consent.ts";
import { killSwitchRoutes } from "../recall/kill-switch.ts";
import { recallRoutes } from "../recall/routes.ts";
import { traceRoutes } from "../traces/routes.ts";

export const handlers: Handlers<""> = {
  ...consentRoutes,
  ...kindRoutes,
  ...traceRoutes,
  ...recallRoutes,
  ...killSwitchRoutes,
  ...lessonRoutes,
  ...flagRoutes,
  ...inboxRoutes,
  ...jobRoutes,
  ...keyRoutes,
};
