import { whyModelRefused } from "@overrule/core";

/** Why a model gave no answer. It never includes the server's message, which may quote the prompt or the key. */
export class Failure extends Error {
  constructor(
    message: string,
    readonly detail: {
      status?: number;
      /** Asking again soon would not help. */
      lasting?: boolean;
      waitMs?: number;
      isCutOff?: boolean;
    } = {},
  ) {
    super(message);
  }
}

/** The caller's deadline passed before the model's own timeout, so it does not count against the model. */
export class OutOfTime extends Error {}

export function refusal(status: number, retryAfter: string | undefined, body?: string) {
  const { message, lasting, isAboutRequest } = whyModelRefused(status, body);
  // Only a failure with a `status` is tried again in a looser JSON mode.
  const detail = { lasting, status: isAboutRequest ? status : undefined, waitMs: Number(retryAfter) * 1000 || 0 };
  return new Failure(message, detail);
}
