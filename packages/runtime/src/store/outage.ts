import { OverruleError } from "@overrule/core";
import { sql } from "drizzle-orm";
import { logFailure } from "../log.ts";
import { diskFull, isDiskFull, requireRoom } from "./disk.ts";
import type { Store } from "./store.ts";

/** The driver's and the system's codes for a lost or late connection. */
const UNREACHABLE = /^(CONNECT(ION)?_|QUE(UE|RY)_TIMEOUT|E(CONN|PIPE|TIMEDOUT|HOST|NET|NOTFOUND|AI_AGAIN|NOENT))/;
/** Postgres's own: connection failures, no resources, shutting down or starting, and read-only after a failover. */
const UNAVAILABLE = /^(08|53|57P0|25006)/;
const READY_MS = 2000;
const SLOW_MS = 2000;
const QUIET_MS = 5000;

let loggedAt = Number.NEGATIVE_INFINITY;

const unavailable = () =>
  new OverruleError(503, "no_database", "The database is not answering. Send the same request again shortly.");

function isOutage(error: unknown): boolean {
  if (!(error instanceof Error)) return false;
  const { code } = error as { code?: unknown };
  return UNREACHABLE.test(String(code)) || UNAVAILABLE.test(String(code)) || isOutage(error.cause);
}

/** The refusal for an error that means that the database is down or full. An outage is logged now and then, not for each request. */
export function outageOf(error: unknown) {
  const isFull = isDiskFull(error);
  if (!isFull && !isOutage(error)) return undefined;
  if (performance.now() - loggedAt > QUIET_MS) {
    loggedAt = performance.now();
    logFailure(isFull ? "The database's disk is full" : "The database is not answering", error);
  }
  return isFull ? diskFull() : unavailable();
}

/**
 * A lost network, or a pooler whose server is down, gives no error for minutes. So while an answer is slow the database
 * is tried now and then, and the request is refused once it is silent. Its work may still be done later.
 */
export function unlessSilent<Answer>(
  store: () => Promise<Store>,
  answer: Promise<Answer>,
  refusal: (error: Error) => Answer,
) {
  return new Promise<Answer>((resolve) => {
    let isAnswered = false;
    const timer = setTimeout(async () => {
      const isSilent = await store()
        .then((open) => open.isSilent?.())
        .catch(() => false);
      if (isSilent) resolve(refusal(Object.assign(new Error("The database is silent."), { code: "CONNECT_TIMEOUT" })));
      else if (!isAnswered) timer.refresh();
    }, SLOW_MS);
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
    await requireRoom(open);
    await open.forRecall.execute(sql`select 1`);
  });
  let timer: NodeJS.Timeout | undefined;
  const late = new Promise((_, reject) => {
    timer = setTimeout(() => reject(unavailable()), READY_MS);
  });
  await Promise.race([answered, late]).finally(() => clearTimeout(timer));
}
