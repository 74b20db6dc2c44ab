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

/**
 * Causes that providers report under a status that means something else: Google's bad key and Anthropic's empty account
 * are a 400, and OpenAI's empty account is a 429.
 */
const CAUSES_IN_BODY = [
  { pattern: /API_KEY_(INVALID|EXPIRED)|API key (not valid|expired)/, message: "refused the key", lasting: true },
  { pattern: /credit balance is too low|insufficient_quota/, message: "has no credit", lasting: true },
  { pattern: /model_decommissioned|has been (deprecated|retired)/, message: "has been retired", lasting: true },
  { pattern: /location is not supported/, message: "is not offered in this region", lasting: true },
  {
    pattern: /context[ _](length|size|window)|prompt is too long|exceeds the maximum number of tokens/,
    message: "has too short a context for the prompt",
    lasting: false,
  },
];

export function refusal(status: number, retryAfter: string | undefined, body = "") {
  const cause = status >= 400 && CAUSES_IN_BODY.find(({ pattern }) => pattern.test(body));
  // Without `status`, so that the request is not tried again in a looser JSON mode.
  if (cause) return new Failure(`${cause.message} (HTTP ${status})`, { lasting: cause.lasting });
  const failure = (message: string, lasting: boolean) =>
    new Failure(`${message} (HTTP ${status})`, { status, lasting, waitMs: Number(retryAfter) * 1000 || 0 });
  if (status === 429) return failure("is rate-limited", true);
  if (status === 402) return failure("has no credit", true);
  if (status === 401 || status === 403) return failure("refused the key", true);
  if (status === 404) return failure("was not found by that name at that URL, or has been retired", true);
  if (status < 300) return failure("answered in another protocol", false);
  return failure(status >= 400 && status < 500 ? "refused the request" : "failed", false);
}
