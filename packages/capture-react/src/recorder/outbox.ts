import type { Client } from "@overrule/client";
import { OverruleError, type TraceInput } from "@overrule/core";

const FIRST_RETRY_MS = 1000;
const LAST_RETRY_MS = 60_000;

/** A refusal that no retry can mend. */
const isFinal = (error: unknown) => OverruleError.is(error) && error.status < 500 && error.status !== 429;

/** Holds traces until the runtime acknowledges them. */
export function createOutbox(client: Client, onRefused: (error: unknown) => void) {
  let waiting: TraceInput[] = [];
  let sending = false;

  async function send() {
    if (sending) return;
    sending = true;
    let delay = FIRST_RETRY_MS;
    for (let trace = waiting[0]; trace; trace = waiting[0]) {
      try {
        await client("POST /v1/traces", { traces: [trace] }, { keepalive: true });
      } catch (error) {
        if (!isFinal(error)) {
          await new Promise((resolve) => setTimeout(resolve, delay));
          delay = Math.min(delay * 2, LAST_RETRY_MS);
          continue;
        }
        onRefused(error);
      }
      waiting = waiting.filter((other) => other !== trace);
    }
    sending = false;
  }

  return {
    add(trace: TraceInput) {
      waiting.push(trace);
      void send();
    },
    empty() {
      waiting = [];
    },
  };
}
