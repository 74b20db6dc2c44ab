import type { Route } from "@overrule/client";
import { keyRoutes } from "../access/keys.ts";
import { adapterFileRoutes } from "../adapters/files.ts";
import { adapterRoutes } from "../adapters/routes.ts";
import { trainingRoutes } from "../adapters/training.ts";
import { auditRoutes } from "../audit/routes.ts";
import { callRoutes } from "../calls/routes.ts";
import type { Context, Handlers } from "../context.ts";
import { correctionRoutes } from "../corrections/routes.ts";
import { fieldRoutes } from "../fields/routes.ts";
import { flagRoutes } from "../flags/routes.ts";
import { tableRoutes } from "../forms/table/routes.ts";
import { inboxRoutes } from "../inbox/routes.ts";
import { instructionRoutes } from "../instructions/routes.ts";
import { jobRoutes } from "../jobs/routes.ts";
import { kindRoutes } from "../kinds/register.ts";
import { lessonFileRoutes } from "../lesson-files/routes.ts";
import { agentReplayRoutes } from "../lessons/agent-replays.ts";
import { lessonRoutes } from "../lessons/routes.ts";
import { nudgeRoutes } from "../nudges/routes.ts";
import { meRoutes } from "../preferences/me.ts";
import { preferenceRoutes } from "../preferences/routes.ts";
import { preflightRoutes } from "../preflight/preflight.ts";
import { consentRoutes } from "../privacy/consent.ts";
import { peopleRoutes } from "../privacy/routes.ts";
import { checkRoutes } from "../recall/check.ts";
import { killSwitchRoutes } from "../recall/kill-switch.ts";
import { receiptRoutes } from "../recall/receipts.ts";
import { recallRoutes } from "../recall/routes.ts";
import { reportRoutes } from "../report/report.ts";
import { resultRoutes } from "../results/routes.ts";
import { scheduleRoutes } from "../schedules/routes.ts";
import { reviewRoutes } from "../traces/reviews.ts";
import { traceRoutes } from "../traces/routes.ts";
import { backfillRoutes } from "../undeclared/backfill.ts";
import { transcriptionRoutes } from "../voice/routes.ts";

const handlers: Handlers<""> = {
  ...consentRoutes,
  ...kindRoutes,
  ...fieldRoutes,
  ...traceRoutes,
  ...reviewRoutes,
  ...callRoutes,
  ...instructionRoutes,
  ...transcriptionRoutes,
  ...recallRoutes,
  ...checkRoutes,
  ...receiptRoutes,
  ...reportRoutes,
  ...killSwitchRoutes,
  ...lessonRoutes,
  ...lessonFileRoutes,
  ...tableRoutes,
  ...agentReplayRoutes,
  ...adapterRoutes,
  ...adapterFileRoutes,
  ...trainingRoutes,
  ...backfillRoutes,
  ...flagRoutes,
  ...inboxRoutes,
  ...correctionRoutes,
  ...resultRoutes,
  ...auditRoutes,
  ...preflightRoutes,
  ...jobRoutes,
  ...scheduleRoutes,
  ...nudgeRoutes,
  ...peopleRoutes,
  ...preferenceRoutes,
  ...meRoutes,
  ...keyRoutes,
};

export const handlerOf = (route: Route) => handlers[route] as (context: Context, input: unknown) => Promise<unknown>;
