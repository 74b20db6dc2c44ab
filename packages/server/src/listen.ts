import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { getRequestListener } from "@hono/node-server";

const DRAIN_MS = 8000;
/**
 * Longer than a proxy's or client's keep-alive timeout. If the server closed first, a request in
 * transit would be lost.
 */
const IDLE_MS = 75_000;

/**
 * Serves a fetch handler. Port 0 picks a free port. With `ownsProcess`, the global `Request` and
 * `Response` are replaced by faster ones.
 */
export async function listen(
  handler: (request: Request) => Promise<Response>,
  host: string,
  port: number,
  { ownsProcess = false } = {},
) {
  const listener = getRequestListener((request) => handler(request), { overrideGlobalObjects: ownsProcess });
  const server = createServer({ keepAliveTimeout: IDLE_MS }, listener);
  try {
    await once(server.listen(port, host), "listening");
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== "EADDRINUSE") throw error;
    throw new Error(`Port ${port} is in use. Stop what is listening there, or choose another with --port.`);
  }
  const url = `http://${host.includes(":") ? `[${host}]` : host}:${(server.address() as AddressInfo).port}`;

  /** Takes no more connections, and lets the requests in flight finish. */
  async function close() {
    const closed = new Promise((resolve) => server.close(resolve));
    // Otherwise a keep-alive connection would keep sending requests.
    server.prependListener("request", (_, response) => response.setHeader("connection", "close"));
    const sweeping = setInterval(() => server.closeIdleConnections(), 50);
    const cutOff = setTimeout(() => server.closeAllConnections(), DRAIN_MS);
    await closed;
    clearInterval(sweeping);
    clearTimeout(cutOff);
  }
  return { url, server, close };
}
