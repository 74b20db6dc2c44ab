/** Why a model gave no answer. It never includes the server's message, which may quote the prompt or the key. */
export class Failure extends Error {
  constructor(
    message: string,
    readonly detail: {
      status?: number;
      /** Asking again soon would not help. */
      lasting?: boolean;
      waitMs?: number;
    } = {},
  ) {
    super(message);
  }
}

/** The caller's deadline passed before the model's own timeout, so it does not count against the model. */
export class OutOfTime extends Error {}

export function refusal(status: number, retryAfter: string | undefined) {
  const failure = (message: string, lasting: boolean) =>
    new Failure(`${message} (HTTP ${status})`, { status, lasting, waitMs: Number(retryAfter) * 1000 || 0 });
  if (status === 429) return failure("is rate-limited", true);
  if (status === 402) return failure("has no credit", true);
  if (status === 401 || status === 403) return failure("refused the key", true);
  if (status === 404) return failure("was not found by that name at that URL", true);
  if (status < 300) return failure("answered in another protocol", false);
  return failure(status >= 400 && status < 500 ? "refused the request" : "failed", false);
}
