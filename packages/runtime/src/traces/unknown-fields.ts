import { OverruleError, sentTraceSchema, traceSchema } from "@overrule/core";
import type { SentTrace } from "./exported.ts";

const TAKEN = new Set(Object.keys(sentTraceSchema.shape));
/** A trace that was read or exported may be sent back with these. */
const READ_ONLY = new Set([...Object.keys(traceSchema.shape), "kindHistory", "basis", "computed"]);
const MAX_REPORTED = 20;
const MAX_NAME_LENGTH = 64;

const plain = (name: string) => name.toLowerCase().replace(/[_-]/g, "");
const MEANT = new Map([
  ...[...TAKEN].map((name) => [plain(name), name] as const),
  ...["at", "time", "date", "timestamp"].map((name) => [name, "decidedAt"] as const),
]);

/**
 * Takes the fields that no trace has out of these, and gives their names. A newer sender may add such fields, so they
 * are no reason to refuse. One that stands in for a missing field is: the trace would be stored with the wrong time or
 * without its case, and sending it again would not correct that.
 */
export function dropUnknownFields(traces: SentTrace[]) {
  const unknown = new Set<string>();
  for (const [index, trace] of (traces as Record<string, unknown>[]).entries())
    for (const name of Object.keys(trace)) {
      if (TAKEN.has(name)) continue;
      delete trace[name];
      if (READ_ONLY.has(name)) continue;
      const meant = name.length <= MAX_NAME_LENGTH && MEANT.get(plain(name));
      if (meant && trace[meant] === undefined) {
        const field = `traces[${index}].${name}`;
        throw new OverruleError(
          422,
          "invalid_input",
          `${field}: a trace has no such field. Name it "${meant}".`,
          field,
        );
      }
      if (unknown.size < MAX_REPORTED) unknown.add(name.slice(0, MAX_NAME_LENGTH));
    }
  return [...unknown];
}
