import { readdir, readFile } from "node:fs/promises";
import { gzipSync } from "node:zlib";
import { getMimeType } from "hono/utils/mime";

/** The page may run only its own script and connect only to this server, and cannot be framed. */
const HEADERS = {
  "content-security-policy":
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
  "cross-origin-opener-policy": "same-origin",
  "referrer-policy": "same-origin",
  "x-content-type-options": "nosniff",
  "cache-control": "no-cache",
  vary: "accept-encoding",
};

type Handler = (request: Request) => Promise<Response>;

/**
 * Serves the console's static files, and passes other requests to `api`. The files are preloaded,
 * so a request path never reaches the file system.
 */
export async function withPage(api: Handler): Promise<Handler> {
  const folder = new URL("page/", import.meta.url);
  const files = new Map<string, { type: string; plain: Uint8Array<ArrayBuffer>; zipped?: Uint8Array<ArrayBuffer> }>();
  for (const name of await readdir(folder)) {
    const file = { type: getMimeType(name) ?? "text/plain", plain: await readFile(new URL(name, folder)) };
    files.set(name === "index.html" ? "/" : `/${name}`, file);
  }

  return (request) => {
    const { method, url } = request;
    const file = (method === "GET" || method === "HEAD") && files.get(url.match(/^\w+:\/\/[^/]*([^?]*)/)?.[1] ?? "");
    if (!file) return api(request);
    const headers = { ...HEADERS, "content-type": file.type };
    if (!request.headers.get("accept-encoding")?.includes("gzip"))
      return Promise.resolve(new Response(file.plain, { headers }));
    file.zipped ??= gzipSync(file.plain);
    return Promise.resolve(new Response(file.zipped, { headers: { ...headers, "content-encoding": "gzip" } }));
  };
}
