import type { CallReview } from "@overrule/core";
import type { Message } from "@overrule/events";
import { httpErrorOf, withTimeout } from "../delivery/drain.ts";
import { createOutbox } from "../delivery/outbox.ts";
import { createSerialQueue } from "../delivery/serial-queue.ts";
import type { Recorder } from "../recorder/recorder.ts";

const FIRST_RETRY_MS = 1000;
const MAX_RETRY_MS = 30_000;

export type Review = CallReview & { agent: string };

/** Strips the chat's text. Overrule reads only calls and results, so the rest never leaves the page. */
export const withoutChat = (messages: readonly Message[]) =>
  messages.map((message) => (message.role === "tool" ? message : { role: message.role, toolCalls: message.toolCalls }));

/** Sends reviews in order. Until Overrule has answered, each waits in an outbox, which outlasts the tab. */
export function createReviewQueue(recorder: Recorder, onChange: () => void) {
  const { client, uploader, signedIn, onError } = recorder;
  const enqueue = createSerialQueue();
  const counts = { unsent: 0, refused: 0 };
  const deliver = () => enqueue(sendAll);
  // Under keys that the traces' outbox does not send, but does delete when consent is withdrawn on any page.
  const outbox = createOutbox<Review>(`${uploader.owner}\n~~!reviews`, onError, deliver);
  const hasDeclined = () => uploader.delivery().consent === "not-given";
  recorder.subscribe(() => hasDeclined() && outbox.latest.size > 0 && void outbox.empty());

  /** Throws where it is worth trying again. */
  async function send(review: Review): Promise<void> {
    try {
      // This fails where someone else has signed in, under whose name the review would be stored.
      const { capturing } = await client("GET /v1/consent", signedIn, withTimeout());
      if (capturing && !hasDeclined()) await client("POST /v1/reviews", review, withTimeout());
    } catch (error) {
      const { status, code } = httpErrorOf(error);
      if (code === "no_consent" || code === "wrong_role") return;
      // Too large. Any review except an edit can be joined to the stored call without the messages.
      if (status === 413 && review.messages && !review.call) return send({ ...review, messages: undefined });
      if (status < 400 || status >= 500 || [401, 409, 429].includes(status)) throw error;
      counts.refused++;
      onError(error);
    }
  }

  async function sendAll() {
    let lastSent: string | undefined;
    for (let failures = 0; ; ) {
      // Read before each attempt, since another tab may have sent it and a later one.
      const [entry] = await outbox.read(1, lastSent);
      if (!entry) break;
      try {
        await send(entry.trace);
        await outbox.remove([entry]);
        lastSent = entry.key;
        failures = 0;
      } catch (cause) {
        if (!counts.unsent)
          onError(new Error("A decision has not reached Overrule yet. It is tried again.", { cause }));
        if (uploader.mayCapture()) await outbox.persist();
        counts.unsent = await outbox.count();
        onChange();
        await new Promise((resolve) => setTimeout(resolve, Math.min(FIRST_RETRY_MS * 2 ** failures++, MAX_RETRY_MS)));
      }
    }
    if (!lastSent && !counts.unsent) return;
    counts.unsent = 0;
    onChange();
  }

  return {
    counts,
    /** Sends what an earlier page left waiting. */
    deliver,
    /** Resolves once the review is stored, refused or withheld for want of consent. Never rejects. */
    async add(review: Review) {
      if (hasDeclined()) return;
      await outbox.add(review, uploader.mayCapture());
      await deliver();
    },
  };
}
