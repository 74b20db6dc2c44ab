import type { Fetch } from "./rate-limit.ts";

/**
 * Sends a body again with gzip if something in front of the runtime refused its size, as Vercel does over 4.5 MB and
 * nginx over 1 MB. The runtime's own 413 is JSON, and counts the bytes after decompression.
 */
export const withCompression =
  (send: Fetch): Fetch =>
  async (url, init) => {
    const response = await send(url, init);
    if (response.status !== 413 || typeof init.body !== "string") return response;
    const { error } = await response
      .clone()
      .json()
      .catch(() => ({}));
    if (error?.code === "too_large") return response;
    const gzip = new Blob([init.body]).stream().pipeThrough(new CompressionStream("gzip"));
    const body = await new Response(gzip).arrayBuffer();
    return send(url, { ...init, body, headers: { ...init.headers, "content-encoding": "gzip" } });
  };
