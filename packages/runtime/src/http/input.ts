import { describeIssues, OverruleError } from "@overrule/core";
import type { HonoRequest } from "hono";
import { z } from "zod";
import { bodyOf } from "./body.ts";

export function validated<Schema extends z.ZodObject>(schema: Schema, given: object) {
  const input = schema.safeParse(given);
  if (input.success) return input.data;
  const field = z.core.toDotPath(input.error.issues[0]?.path ?? []);
  throw new OverruleError(422, "invalid_input", describeIssues(input.error), field);
}

/** Validates a route's path parameters, query and body as one object. */
export async function inputOf<Schema extends z.ZodObject>(
  request: HonoRequest,
  schema: Schema,
  hasPathParameters = false,
) {
  const given = request.method === "POST" ? await bodyOf(request.raw) : request.query();
  return validated(schema, hasPathParameters ? Object.assign(given, request.param()) : given);
}
