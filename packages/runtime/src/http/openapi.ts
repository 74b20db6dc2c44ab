import { routes } from "@overrule/core";
import { z } from "zod";

const errorSchema = z.object({
  error: z.object({ code: z.string(), message: z.string(), field: z.string().optional() }),
});

const jsonSchema = (schema: z.ZodType, io: "input" | "output") => {
  const { $schema, ...json } = z.toJSONSchema(schema, { io });
  return json;
};
const content = (schema: object) => ({ "application/json": { schema } });

export function openApiDocument(base: string) {
  const paths: Record<string, Record<string, unknown>> = {};
  for (const [name, { summary, roles, input, output }] of Object.entries(routes)) {
    const [method = "", path = ""] = name.split(" ");
    const fields = Object.entries<z.ZodType>(input.shape);
    const inPath = (field: string) => path.includes(`{${field}}`);
    const inBody = ([field]: [string, unknown]) => method !== "GET" && !inPath(field);
    const body = jsonSchema(z.object(Object.fromEntries(fields.filter(inBody))), "input");
    paths[path] = {
      ...paths[path],
      [method.toLowerCase()]: {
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
        ...(method !== "GET" && { requestBody: { required: true, content: content(body) } }),
        responses: {
          200: { description: "Done", content: content(jsonSchema(output, "output")) },
          "4XX": { description: "Refused", content: content(jsonSchema(errorSchema, "output")) },
        },
      },
    };
  }
  return {
    openapi: "3.1.0",
    info: { title: "Overrule", version: "1" },
    servers: [{ url: base || "/" }],
    security: [{ key: [] }],
    components: { securitySchemes: { key: { type: "http", scheme: "bearer" } } },
    paths,
  };
}
