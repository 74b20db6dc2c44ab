import type { z } from "zod";
import { adaptersApi } from "./routes/adapters.ts";
import { agentReplaysApi } from "./routes/agent-replays.ts";
import { auditApi } from "./routes/audit.ts";
import { backfillApi } from "./routes/backfill.ts";
import { callsApi } from "./routes/calls.ts";
import { checkApi } from "./routes/check.ts";
import { consentApi } from "./routes/consent.ts";
import { correctionsApi } from "./routes/corrections.ts";
import { fieldsApi } from "./routes/fields.ts";
import { flagsApi } from "./routes/flags.ts";
import { inboxApi } from "./routes/inbox.ts";
import { instructionsApi } from "./routes/instructions.ts";
import { jobsApi } from "./routes/jobs.ts";
import { keysApi } from "./routes/keys.ts";
import { kindsApi } from "./routes/kinds.ts";
import { lessonFilesApi } from "./routes/lesson-files.ts";
import { lessonsApi } from "./routes/lessons.ts";
import { nudgesApi } from "./routes/nudges.ts";
import { peopleApi } from "./routes/people.ts";
import { preferencesApi } from "./routes/preferences.ts";
import { preflightApi } from "./routes/preflight.ts";
import { recallApi } from "./routes/recall.ts";
import { receiptsApi } from "./routes/receipts.ts";
import { reportApi } from "./routes/report.ts";
import { resultsApi } from "./routes/results.ts";
import { reviewsApi } from "./routes/reviews.ts";
import { schedulesApi } from "./routes/schedules.ts";
import { tablesApi } from "./routes/tables.ts";
import { tracesApi } from "./routes/traces.ts";
import { transcriptionsApi } from "./routes/transcriptions.ts";

export * from "./routes/lesson-files.ts";
export { MAX_IDS_TO_MATCH } from "./routes/traces.ts";

/** Every route of the runtime. The handler, the client's types and the OpenAPI document all come from this table. */
export const routes = {
  ...consentApi,
  ...kindsApi,
  ...fieldsApi,
  ...tracesApi,
  ...reviewsApi,
  ...callsApi,
  ...instructionsApi,
  ...transcriptionsApi,
  ...recallApi,
  ...checkApi,
  ...receiptsApi,
  ...reportApi,
  ...lessonsApi,
  ...lessonFilesApi,
  ...tablesApi,
  ...agentReplaysApi,
  ...adaptersApi,
  ...backfillApi,
  ...flagsApi,
  ...inboxApi,
  ...correctionsApi,
  ...resultsApi,
  ...auditApi,
  ...preflightApi,
  ...jobsApi,
  ...schedulesApi,
  ...nudgesApi,
  ...peopleApi,
  ...preferencesApi,
  ...keysApi,
};

export type Route = keyof typeof routes;
export type RouteInput<R extends Route> = z.input<(typeof routes)[R]["input"]>;
export type ParsedInput<R extends Route> = z.output<(typeof routes)[R]["input"]>;
export type RouteOutput<R extends Route> = z.output<(typeof routes)[R]["output"]>;
