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

function causeByStatus(status: number) {
  if (status === 429) return { message: "is rate-limited", lasting: true };
  if (status === 402) return { message: "has no credit", lasting: true };
  if (status === 401 || status === 403) return { message: "refused the key", lasting: true };
  if (status === 404) return { message: "was not found by that name at that URL, or has been retired", lasting: true };
  if (status < 300) return { message: "answered in another protocol", lasting: false };
  return { message: status >= 400 && status < 500 ? "refused the request" : "failed", lasting: false };
}

/**
 * Completes "The model …" for a provider's error. It never quotes the body, which may hold the prompt or the key.
 * `lasting` says that asking again soon would not help, and `isAboutRequest` that asking in another way might.
 */
export function whyModelRefused(status: number, body = "") {
  const named = status >= 400 ? CAUSES_IN_BODY.find(({ pattern }) => pattern.test(body)) : undefined;
  const { message, lasting } = named ?? causeByStatus(status);
  return { message: `${message} (HTTP ${status})`, lasting, isAboutRequest: !named };
}
