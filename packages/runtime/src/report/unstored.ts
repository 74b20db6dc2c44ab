import type { CorrectionReport, PreflightCheck } from "@overrule/client";
import { createHistory, type KindSpec, type Trace, type TraceInput, traceSchema } from "@overrule/core";
import { admit } from "../traces/admit.ts";
import { previewLesson, type Search } from "./preview-lesson.ts";

/** Reports on a correction that could not be stored. The trace is still minimized and redacted. */
export async function reportWithoutStore(
  kind: KindSpec,
  input: TraceInput,
  search: Search,
  now: Date,
): Promise<CorrectionReport> {
  const half = admit(kind, input, { tenant: "", roles: ["capture"], server: true }, now, "correction");
  const trace: Trace = traceSchema.parse({
    ...half,
    id: input.id,
    kind: kind.name,
    kindVersion: 0,
    actorName: input.actorName ?? null,
    notEvidence: null,
    correctedInChat: false,
    receivedAt: now.toISOString(),
  });
  const history = createHistory(kind);
  history.put(trace);

  const missing = (message: string, remedy: string): PreflightCheck => ({
    state: "missing",
    observedAt: null,
    message,
    remedy,
  });
  const unknown = missing("It cannot be observed without the database.", "Mend the store first.");
  const store = missing(
    "The database did not take the trace.",
    "Check `DATABASE_URL`, or the data folder. The server's log has the cause.",
  );
  return {
    trace,
    stored: false,
    ...(await previewLesson(search, history, [], trace.id)),
    preflight: {
      ready: false,
      capabilities: {
        eventStream: unknown,
        store: { ...store, observedAt: now.toISOString() },
        proposer: unknown,
        replayCases: unknown,
        approver: unknown,
      },
      obstacles: [],
      warnings: [],
    },
    approval: null,
    installed: "proposal-only",
    summary:
      "Nothing was stored, so nobody can approve a lesson and the agent does not read one. Missing: writable store.",
  };
}
