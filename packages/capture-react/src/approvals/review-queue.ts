import type { CallReview } from "@overrule/core";
import type { Message } from "@overrule/events";
import { httpErrorOf, withTimeout } from "../delivery/drain.ts";
import { createSerialQueue } from "../delivery/serial-queue.ts";
import type { Recorder } from "../recorder/recorder.ts";

const FIRST_RETRY_MS = 1000;
const MAX_RETRY_MS = 30_000;

export type Review = CallReview & { agent: string };

/** Strips the chat's text. Overrule reads only calls and results, so the rest never leaves the page. */
export const withoutChat = (messages: readonly Message[]) =>
  messages.map((message) => (message.role === "tool" ? message : { role: message.role, toolCalls: message.toolCalls }));

/**
 * Sends reviews in order, and tries again while Overrule cannot be reached. They hold tools' results, which may be
 * personal, so they wait in memory and never in the browser's storage.
 */
export function createReviewQueue(recorder: Recorder, onChange: () => void) {
  const { client, uploader, signedIn, onError } = recorder;
  const enqueue = createSerialQueue();
  const counts = { unsent: 0, refused: 0 };
  const waiting = new Set<Review>();
  const hasDeclined = () => uploader.delivery().consent === "not-given";
  recorder.subscribe(() => hasDeclined() && waiting.clear());

  async function send(review: Review) {
    let body = review;
    for (let failures = 0; waiting.has(review); failures++) {
      try {
        // This fails where someone else has signed in, under whose name the review would be stored.
        if (!(await client("GET /v1/consent", signedIn, withTimeout())).capturing) break;
        await client("POST /v1/reviews", body, withTimeout());
        break;
      } catch (error) {
        const { status, code } = httpErrorOf(error);
        if (code === "no_consent" || code === "wrong_role") break;
        // Too large. Any review except an edit can be joined to the stored call without the messages.
        if (status === 413 && body.messages && !body.call) {
          body = { ...body, messages: undefined };
          continue;
        }
        if (status >= 400 && status < 500 && ![401, 409, 429].includes(status)) {
          counts.refused++;
          onError(error);
          break;
        }
        if (!counts.unsent)
          onError(
            new Error("A decision has not reached Overrule yet. It is tried again while the page is open.", {
              cause: error,
            }),
          );
        counts.unsent = waiting.size;
        onChange();
        await new Promise((resolve) => setTimeout(resolve, Math.min(FIRST_RETRY_MS * 2 ** failures, MAX_RETRY_MS)));
      }
    }
    waiting.delete(review);
    counts.unsent &&= waiting.size;
    onChange();
  }

  return {
    counts,
    /** Resolves once the review is stored, refused or withheld for want of consent. Never rejects. */
    async add(review: Review) {
      if (hasDeclined()) return;
      waiting.add(review);
      await enqueue(() => send(review));
    },
  };
}
