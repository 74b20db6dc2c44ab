import type { MessagePort } from "node:worker_threads";
import { OverruleError } from "@overrule/core";

/**
 * A message to the distiller's thread: run a job with a session's cache and reply on `port`, or
 * drop the session.
 */
export type ThreadRequest =
  | { session: number; usesModels: boolean; job: { tenant: string; kind: string }; port: MessagePort }
  | { session: number; job?: undefined };

/** A message from the distiller's thread, on a job's port. */
export type ThreadMessage =
  | { type: "request"; route: string; input: unknown; port: MessagePort }
  /** The process has one embedding model, which the main thread holds. With no texts, this asks what it is. */
  | { type: "embed"; texts?: readonly string[]; port: MessagePort }
  | { type: "warning"; line: string }
  | { type: "end"; outcome: Outcome };

/**
 * A settled promise. Errors lose their custom fields between threads, so an `OverruleError` is sent
 * as plain data.
 */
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
