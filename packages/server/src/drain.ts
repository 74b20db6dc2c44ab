import { log } from "@overrule/runtime";

/** Requests and jobs get eight seconds. The rest is for handing a job back and closing the database. */
const LAST_MS = 12_000;

/** Aborts on Ctrl-C or SIGTERM. Whatever is left then, such as a model that has not answered, cannot keep the process. */
export function untilDrained() {
  const stop = new AbortController();
  for (const signal of ["SIGINT", "SIGTERM"]) process.on(signal, () => stop.abort());
  stop.signal.addEventListener("abort", () => {
    log.info("Stopping once the work in hand is done");
    setTimeout(() => process.exit(), LAST_MS).unref();
  });
  return stop.signal;
}
