import { DrizzleQueryError } from "drizzle-orm";
import pino from "pino";

const log = pino({ name: "overrule" }, process.stderr);

/** A failed query's message quotes its parameters, which are captured text, so only its code is logged. */
export function logFailure(what: string, error: unknown) {
  if (!(error instanceof DrizzleQueryError)) return log.error({ err: error }, what);
  log.error({ query: error.query.slice(0, 200), code: (error.cause as { code?: string } | undefined)?.code }, what);
}
