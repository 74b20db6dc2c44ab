import { OverruleError } from "@overrule/core";
import { sql } from "drizzle-orm";
import { logFailure } from "../log.ts";
import { diskFull, isDiskFull, requireDiskSpace } from "./disk.ts";
import type { Store } from "./store.ts";

/** The driver's and the system's codes for a lost or late connection. */
const UNREACHABLE = /^(CONNECT(ION)?_|QUE(UE|RY)_TIMEOUT|E(CONN|PIPE|TIMEDOUT|HOST|NET|NOTFOUND|AI_AGAIN|NOENT))/;
/** Postgres's own: connection failures, no resources, shutting down or starting, and read-only after a failover. */
const UNAVAILABLE = /^(08|53|57P0|25006)/;
const READY_TIMEOUT_MS = 2000;
const PROBE_INTERVAL_MS = 2000;
const LOG_INTERVAL_MS = 5000;

let loggedAt = Number.NEGATIVE_INFINITY;

const unavailable = () =>
  new OverruleError(503, "no_database", "The database is not answering. Send the same request again shortly.");

function isOutage(error: unknown): boolean {
  if (!(error instanceof Error)) return false;
  const { code } = error as { code?: unknown };
  return UNREACHABLE.test(String(code)) || UNAVAILABLE.test(String(code)) || isOutage(error.cause);
}

/** The 503 for an error that means that the database is down or full. It is logged at intervals, not for each request. */
export function outageOf(error: unknown) {
  const isFull = isDiskFull(error);
  if (!isFull && !isOutage(error)) return undefined;
  if (performance.now() - loggedAt > LOG_INTERVAL_MS) {
    loggedAt = performance.now();
    logFailure(isFull ? "The database's disk is full" : "The database is not answering", error);
  }
  return isFull ? diskFull() : unavailable();
}

/**
 * A network partition, or a pooler whose server is down, gives no error for minutes. So while a request is slow the
 * database is probed, and the request is refused if a probe times out. Its work may still be done later.
 */
export function withOutageDetection<Answer>(
  store: () => Promise<Store>,
  answer: Promise<Answer>,
  refusal: (error: Error) => Answer,
) {
  return new Promise<Answer>((resolve) => {
    let isAnswered = false;
    const timer = setTimeout(async () => {
      const isUnresponsive = await store()
        .then((open) => open.isUnresponsive?.())
        .catch(() => false);
      if (isUnresponsive)
        resolve(refusal(Object.assign(new Error("The database is unresponsive."), { code: "CONNECT_TIMEOUT" })));
      else if (!isAnswered) timer.refresh();
    }, PROBE_INTERVAL_MS);
    const settle = (given: Answer) => {
      isAnswered = true;
      clearTimeout(timer);
      resolve(given);
    };
    answer.then(settle, (error) => settle(refusal(error)));
  });
}

/** Throws unless the database is open, migrated and answering, and its disk has room. */
export async function requireReady(store: () => Promise<Store>) {
  const answered = store().then(async (open) => {
    await requireDiskSpace(open);
    await open.forRecall.execute(sql`select 1`);
  });
  let timer: NodeJS.Timeout | undefined;
  const late = new Promise((_, reject) => {
    timer = setTimeout(() => reject(unavailable()), READY_TIMEOUT_MS);
  });
  await Promise.race([answered, late]).finally(() => clearTimeout(timer));
}
