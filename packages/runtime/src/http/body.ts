import { OverruleError } from "@overrule/core";
import { enforceJsonLimits, tooLarge } from "./json-limits.ts";

const MAX_BODY_MB = 16;
const MAX_BODY_BYTES = MAX_BODY_MB * 2 ** 20;

async function streamedText(body?: ReadableStream<Uint8Array> | null) {
  const chunks: Uint8Array[] = [];
  let size = 0;
  const reader = body?.getReader();
  for (let chunk = await reader?.read(); chunk?.value; chunk = await reader?.read()) {
    size += chunk.value.length;
    if (size > MAX_BODY_BYTES) throw tooLarge(`${MAX_BODY_MB} MB`);
    chunks.push(chunk.value);
  }
  return new TextDecoder().decode(Buffer.concat(chunks));
}

/**
 * HTTP enforces Content-Length, so such a body needs no streaming. Accessing `request.body` would
 * cost more than the rest of a recall.
 */
function textOf(request: Request | string) {
  if (typeof request === "string") {
    if (Buffer.byteLength(request) > MAX_BODY_BYTES) throw tooLarge(`${MAX_BODY_MB} MB`);
    return request;
  }
  if (request.headers.get("content-encoding") === "gzip")
    return streamedText(request.body?.pipeThrough(new DecompressionStream("gzip")));
  const length = request.headers.get("content-length");
  if (length === null || request.headers.has("transfer-encoding")) return streamedText(request.body);
  if (Number(length) > MAX_BODY_BYTES) throw tooLarge(`${MAX_BODY_MB} MB`);
  return request.text();
}

/** The JSON object in a request or a text, within the limits on size, nesting and breadth. */
export async function bodyOf(request: Request | string): Promise<Record<string, unknown>> {
  try {
    const text = await textOf(request);
    enforceJsonLimits(text);
    const body = JSON.parse(text || "{}");
    if (typeof body === "object" && body !== null && !Array.isArray(body)) return body;
  } catch (error) {
    // Any other error is an aborted request or a parse error. Its message is dropped because it
    // quotes the body, which may be personal.
    if (OverruleError.is(error)) throw error;
  }
  throw new OverruleError(400, "invalid_json", "The body is not a JSON object.");
}
