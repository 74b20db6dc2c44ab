import { traces } from "@overrule/db";
import { compilePatterns } from "@overrule/language/redact";
import { and, asc, desc, eq, gt, isNotNull, lt } from "drizzle-orm";
import { hasRole } from "../access/roles.ts";
import type { Handlers } from "../context.ts";
import { fitPage } from "../http/page-size.ts";
import { kindVersions } from "../kinds/kinds.ts";
import { quotableTraces } from "../privacy/quote.ts";
import { requireDiskSpace } from "../store/disk.ts";
import { yieldToEventLoop } from "../store/event-loop.ts";
import { analyzeBeforeIngest } from "../store/statistics.ts";
import { findBatches } from "./batches.ts";
import { viewChanges } from "./changes.ts";
import { findProposals } from "./find.ts";
import { ingest } from "./ingest.ts";
import { reopenCase } from "./reopen.ts";
import { dropUnknownFields } from "./unknown-fields.ts";
import { viewTraces } from "./view.ts";

const ONLY = { decided: isNotNull(traces.decided), corrections: eq(traces.correction, true) };

export const traceRoutes: Handlers<"traces"> = {
  "POST /v1/traces": async (context, input) => {
    const ignoredFields = dropUnknownFields(input.traces);
    await requireDiskSpace(context);
    if (input.traces.some(({ reason }) => /\d/.test(reason ?? ""))) await compilePatterns(yieldToEventLoop);
    await analyzeBeforeIngest(context, input.traces.length);
    return { ...(await ingest(context, input.traces)), ...(ignoredFields.length > 0 && { ignoredFields }) };
  },

  "POST /v1/traces/find": findProposals,

  "POST /v1/traces/batches": findBatches,

  "POST /v1/traces/reopen": reopenCase,

  "GET /v1/traces/changes": viewChanges,

  "GET /v1/traces": async (context, { kind, only, include, order, cursor, limit }) => {
    const [beyond, direction] = order === "oldest" ? [gt, asc] : [lt, desc];
    const rows = await context.db
      .select()
      .from(traces)
      .where(
        and(
          eq(traces.tenant, context.tenant),
          kind === undefined ? undefined : eq(traces.kind, kind),
          only && ONLY[only],
          cursor === undefined ? undefined : beyond(traces.seq, Number(cursor)),
        ),
      )
      .orderBy(direction(traces.seq))
      .limit(limit + 1);
    const page = rows.slice(0, limit);
    const stored = await viewTraces(context, page);
    const isForPerson = hasRole(context.caller, ["reviewer"]);
    const viewed = isForPerson ? stored : await quotableTraces(stored, await kindVersions(context));
    if (include)
      for (const [index, { basis, otherIds, fromServer }] of page.entries())
        Object.assign(viewed[index] ?? {}, { provenance: { basis, otherIds, fromServer } });
    const sent = fitPage(viewed);
    return { traces: sent, next: rows.length > sent.length ? String(rows[sent.length - 1]?.seq) : null };
  },
};
