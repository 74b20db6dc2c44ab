import type { MessagePort } from "node:worker_threads";
import { OverruleError } from "@overrule/core";

/** To the distiller's thread: do a job with a session's memory and answer on `port`, or forget the session. */
export type Order =
  | { session: number; usesModels: boolean; job: { tenant: string; kind: string }; port: MessagePort }
  | { session: number; job?: undefined };

/** From the thread, on a job's port. */
export type Notice =
  | { type: "request"; route: string; input: unknown; port: MessagePort }
  | { type: "warning"; line: string }
  | { type: "end"; outcome: Outcome };

/** A promise's result. An error loses its own fields between threads, so a refusal goes as data. */
export type Outcome =
  { value: unknown } | { error: unknown } | { refusal: Pick<OverruleError, "status" | "code" | "message" | "field"> };

export const outcomeOf = (promise: Promise<unknown>): Promise<Outcome> =>
  promise.then(
    (value) => ({ value }),
    (error) => (OverruleError.is(error) ? { refusal: { ...error, message: error.message } } : { error }),
  );

export function resultOf<Value>(outcome: Outcome) {
  if ("value" in outcome) return outcome.value as Value;
  if ("error" in outcome) throw outcome.error;
  const { status, code, message, field } = outcome.refusal;
  throw new OverruleError(status, code, message, field);
}
