import type { Client } from "@overrule/client";
import { type KindSpec, OverruleError, type TraceInput } from "@overrule/core";
import { reportWithoutStore } from "@overrule/runtime";
import { search } from "./runtime.ts";

/** The report on a new correction, which is stored first if the database will take it. */
export async function storeAndReport(client: Client, kind: KindSpec, trace: TraceInput, now: Date) {
  try {
    await client("POST /v1/traces", { traces: [trace] });
    return await client("GET /v1/report", { kind: kind.name, id: trace.id });
  } catch (error) {
    if (!OverruleError.is(error) || error.status < 500) throw error;
    return reportWithoutStore(kind, trace, search, now);
  }
}
