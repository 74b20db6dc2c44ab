import { randomUUID } from "node:crypto";
import { OverruleError } from "@overrule/core";
import { TooManyRequests } from "../access/rate-limit.ts";
import { logFailure } from "../log.ts";
import { outageOf } from "../store/outage.ts";
import { MAX_PAGE_BYTES } from "./limits.ts";

/** The headers stay a plain object, which the standalone server writes out without building a `Headers`. */
const respond = (json: string | ReadableStream, status = 200, headers?: Record<string, string>) =>
  new Response(json, {
    status,
    headers: {
      "content-type": "application/json",
      "cache-control": "no-store",
      "x-content-type-options": "nosniff",
      ...headers,
    },
  });

export const answer = (body: unknown, status?: number, headers?: Record<string, string>) =>
  respond(JSON.stringify(body), status, headers);

const ACCEPTS_GZIP = /(^|,)\s*gzip\s*(;\s*q=(?!0(\.0*)?\s*(,|$))|,|$)/i;

/** A route's answer. One that is larger than a page, such as a whole list, is compressed to pass a platform's limit. */
export function answerTo(request: Request, body: unknown) {
  const json = JSON.stringify(body);
  const isLarge = json.length * 3 > MAX_PAGE_BYTES && Buffer.byteLength(json) > MAX_PAGE_BYTES;
  if (!isLarge || !ACCEPTS_GZIP.test(request.headers.get("accept-encoding") ?? "")) return respond(json);
  const gzip = new Blob([json]).stream().pipeThrough(new CompressionStream("gzip"));
  return respond(gzip, 200, { "content-encoding": "gzip", vary: "accept-encoding" });
}

export const refusal = ({ status, code, message, field }: OverruleError, headers?: Record<string, string>) =>
  answer({ error: { code, message, field } }, status, headers);

/** Postgres rejects NUL in text (22021) and JSON (22P05), and lone surrogates in JSON (22P02). */
function isUnstorable({ cause }: Error) {
  const { code, message = "" } = (cause ?? {}) as { code?: string; message?: string };
  return code === "22021" || code === "22P05" || (code === "22P02" && message.includes("json"));
}

export function errorResponse(error: Error, route?: string) {
  if (error instanceof TooManyRequests) return refusal(error, { "retry-after": String(error.retryAfter) });
  if (OverruleError.is(error)) return refusal(error, error.status === 401 ? { "www-authenticate": "Bearer" } : {});
  if (isUnstorable(error))
    return refusal(new OverruleError(422, "invalid_input", "Text must not hold NUL or broken Unicode."));
  const outage = outageOf(error);
  if (outage) return refusal(outage, { "retry-after": "1" });
  const incident = randomUUID();
  logFailure("A request failed", error, { route, incident });
  return refusal(
    new OverruleError(
      500,
      "internal",
      `Overrule failed on this request. The server's log has the cause, under ${incident}.`,
    ),
  );
}
