import { routes } from "@overrule/client";
import { camelCase } from "change-case";
import { z } from "zod";

const errorSchema = z.object({
  error: z.object({ code: z.string(), message: z.string(), field: z.string().optional() }),
});

const jsonSchema = (schema: z.ZodType, io: "input" | "output") => {
  const { $schema, ...json } = z.toJSONSchema(schema, { io });
  return json;
};
const content = (schema: object) => ({ "application/json": { schema } });

const refused = (description: string) => ({ description, content: content({ $ref: "#/components/schemas/Refusal" }) });
const REFUSALS = {
  401: refused("No key or session, or one that is revoked"),
  403: refused("Not for this role, person or origin"),
  413: refused("The body is over a limit, which the message names"),
  422: refused("The input is invalid or over a limit"),
  429: {
    ...refused("Over the rate limit. Nothing was done"),
    headers: { "Retry-After": { description: "Seconds to wait", required: true, schema: { type: "integer" } } },
  },
  "4XX": refused("Refused for another cause, which `code` names"),
};

const withoutKey = (summary: string) => ({
  get: { summary, security: [], responses: { 200: { description: "Done", content: content({ type: "object" }) } } },
});

function describePaths() {
  const paths: Record<string, Record<string, unknown>> = {
    "/healthz": withoutKey("Whether the process answers"),
    "/readyz": withoutKey("Whether the database answers"),
    "/v1/openapi.json": withoutKey("This document"),
  };
  for (const [name, { summary, roles, input, output }] of Object.entries(routes)) {
    const [method = "", path = ""] = name.split(" ");
    const fields = Object.entries<z.ZodType>(input.shape);
    const inPath = (field: string) => path.includes(`{${field}}`);
    const inBody = ([field]: [string, unknown]) => method !== "GET" && !inPath(field);
    const body = jsonSchema(z.object(Object.fromEntries(fields.filter(inBody))), "input");
    paths[path] = {
      ...paths[path],
      [method.toLowerCase()]: {
        operationId: camelCase(name.replace("/v1", "")),
        summary,
        description: `Roles: ${[...new Set([...roles, "admin"])].join(", ")}.`,
        parameters: fields
          .filter((entry) => !inBody(entry))
          .map(([field, schema]) => ({
            name: field,
            in: inPath(field) ? "path" : "query",
            required: !schema.safeParse(undefined).success,
            schema: jsonSchema(schema, "input"),
          })),
        ...(method !== "GET" && { requestBody: { required: Boolean(body.required?.length), content: content(body) } }),
        responses: {
          200: { description: "Done", content: content(jsonSchema(output, "output")) },
          ...REFUSALS,
        },
      },
    };
  }
  return paths;
}

/** Cached, because the document needs no authentication and is costly to build. */
let paths: ReturnType<typeof describePaths> | undefined;

export function openApiDocument(base: string) {
  paths ??= describePaths();
  return {
    openapi: "3.1.0",
    info: { title: "Overrule", version: "1" },
    servers: [{ url: base || "/" }],
    security: [{ key: [] }],
    components: {
      securitySchemes: { key: { type: "http", scheme: "bearer" } },
      schemas: { Refusal: jsonSchema(errorSchema, "output") },
    },
    paths,
  };
}
