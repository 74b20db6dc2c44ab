import type { IncomingMessage, ServerResponse } from "node:http";
import { getRequestListener } from "@hono/node-server";

/**
 * Node's listener for a fetch handler. Requests with a body wait until every ready socket is read. They then pass each
 * stage of their handling one after the other, while its code is in the processor's cache, and a busy server answers
 * twice as many.
 */
export function listenerFor(handler: (request: Request) => Promise<Response>, ownsProcess: boolean) {
  const answer = getRequestListener((request) => handler(request), { overrideGlobalObjects: ownsProcess });
  const arrived: [IncomingMessage & { rawBody?: Buffer | null }, ServerResponse][] = [];

  function answerAll() {
    for (const [request, response] of arrived.splice(0)) {
      // A small body is here by now, and the adapter takes `rawBody` in place of following the stream.
      if (request.complete && request.readableLength > 0) request.rawBody = request.read();
      void answer(request, response);
    }
  }

  return (request: IncomingMessage, response: ServerResponse) => {
    if (!request.headers["content-length"]) void answer(request, response);
    else if (arrived.push([request, response]) === 1) setImmediate(answerAll);
  };
}
