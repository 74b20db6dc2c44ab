import type { Recorder } from "../recorder/recorder.ts";
import { httpErrorOf } from "./drain.ts";

const MAX_CHECK_MS = 1000;

/** `fetch` rejects with a `TypeError` that Chromium, Firefox and Safari each word in their own way. */
export const isNetworkFailure = (error: unknown) =>
  error instanceof TypeError && /^(failed to fetch|network ?error|load failed)/i.test(error.message);

/**
 * Whether someone else has signed in since the page loaded, so that the host and the middleware would take a decision
 * for theirs. It is false where the runtime does not say so in time, or has never recognized this page's person.
 */
export async function isOtherPersonSignedIn({ client, signedIn, uploader }: Recorder) {
  if (["loading", "unavailable"].includes(uploader.delivery().consent)) return false;
  return client("GET /v1/consent", signedIn, { signal: AbortSignal.timeout(MAX_CHECK_MS) }).then(
    () => false,
    (error) => ["other_person", "wrong_role"].includes(httpErrorOf(error).code),
  );
}
