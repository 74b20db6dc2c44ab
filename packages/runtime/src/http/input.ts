import { describeIssues, OverruleError } from "@overrule/core";
import type { HonoRequest } from "hono";
import { z } from "zod";

/** A route's path, query and body as one checked object. */
export async function inputOf(request: HonoRequest, schema: z.ZodObject) {
  const given = request.method === "POST" ? await bodyOf(request) : request.query();
  const input = schema.safeParse({ ...given, ...request.param() });
  if (input.success) return input.data;
  const field = z.core.toDotPath(input.error.issues[0]?.path ?? []);
  throw new OverruleError(422, "invalid_input", describeIssues(input.error), field);
}

async function bodyOf(request: HonoRequest): Promise<object> {
  const text = await request.text();
  try {
    const body = JSON.parse(text || "{}");
    if (typeof body === "object" && body !== null && !Array.isArray(body)) return body;
  } catch {
    // The parser's own message quotes the body, which may be personal.
  }
  throw new OverruleError(400, "invalid_json", "The body is not a JSON object.");
}
