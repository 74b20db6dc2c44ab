import pino from "pino";

const log = pino({ name: "overrule" }, process.stderr);

/**
 * A failed query's message quotes its parameters, which are captured text, so only its code is logged. It is known
 * by its shape: a host's bundler may load Drizzle's error class twice.
 */
export function logFailure(what: string, error: unknown) {
  if (!(error instanceof Error && "params" in error && "query" in error)) return log.error({ err: error }, what);
  log.error(
    { query: String(error.query).slice(0, 200), code: (error.cause as { code?: string } | undefined)?.code },
    what,
  );
}
