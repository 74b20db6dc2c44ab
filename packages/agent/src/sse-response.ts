import type { BaseEvent } from "@ag-ui/client";

/** An RxJS observable, of whichever copy of RxJS the host has. */
interface Events {
  subscribe(observer: { next(event: BaseEvent): void; error(error: unknown): void; complete(): void }): {
    unsubscribe(): void;
  };
}

/** Sends the events of an AG-UI run as server-sent events, which `HttpAgent` reads. The run stops if the client leaves. */
export function toSseResponse(events: Events) {
  const encoder = new TextEncoder();
  let running: { unsubscribe(): void };
  const body = new ReadableStream<Uint8Array>({
    start(stream) {
      running = events.subscribe({
        next: (event) => stream.enqueue(encoder.encode(`data: ${JSON.stringify(event)}\n\n`)),
        error: (error) => stream.error(error),
        complete: () => stream.close(),
      });
    },
    cancel: () => running.unsubscribe(),
  });
  // Compression would hold the events back until the run ends.
  const headers = { "content-type": "text/event-stream", "cache-control": "no-cache, no-transform" };
  return new Response(body, { headers });
}
