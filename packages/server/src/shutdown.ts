import { log } from "@overrule/runtime";

/**
 * Requests and jobs get eight seconds. The rest is for releasing a job and closing the database.
 */
const SHUTDOWN_TIMEOUT_MS = 12_000;

/**
 * Returns a signal that aborts on Ctrl-C or SIGTERM. The process exits after the shutdown timeout
 * even if work remains, such as a pending model call.
 */
export function shutdownSignal() {
  const stop = new AbortController();
  for (const signal of ["SIGINT", "SIGTERM"]) process.on(signal, () => stop.abort());
  stop.signal.addEventListener("abort", () => {
    log.info("Stopping once the work in hand is done");
    setTimeout(() => process.exit(), SHUTDOWN_TIMEOUT_MS).unref();
  });
  return stop.signal;
}
