import { type Recording, record } from "@overrule/agent";
import type { Client } from "@overrule/client";
import { type Kind, OverruleError, type TraceInput } from "@overrule/core";
import { reportWithoutStore } from "@overrule/runtime";
import { search } from "./runtime.ts";

/** The report on a stored correction, or on a new one, which is stored first if the database will take it. */
export async function report<K extends Kind>(
  client: Client,
  kind: K,
  correction: { id: string } | Recording<K>,
  judge: Parameters<typeof record>[3],
  now: Date,
) {
  if (!("case" in correction)) return client("GET /v1/report", { kind: kind.name, id: correction.id });

  let sent: TraceInput | undefined;
  const noting: Client = (route, input, init) => {
    if ("traces" in input) [sent] = input.traces as TraceInput[];
    return client(route, input, init);
  };
  try {
    const { id } = await record(noting, kind, correction, judge);
    return await report(client, kind, { id }, judge, now);
  } catch (error) {
    if (!sent || !OverruleError.is(error) || error.status < 500) throw error;
    return reportWithoutStore(kind.spec, sent, search, now);
  }
}
