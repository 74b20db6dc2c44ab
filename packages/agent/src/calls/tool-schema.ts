import { isObject } from "@overrule/events";

/** A JSON Schema of whatever the AI SDK, CopilotKit or LangChain takes as a tool's schema. */
export async function jsonSchemaOf(schema: unknown) {
  if (!schema || (isObject(schema) && schema.type === "object" && !("~standard" in schema))) return schema;
  try {
    const { asSchema } = await import("ai");
    return await asSchema(schema as Parameters<typeof asSchema>[0]).jsonSchema;
  } catch {
    // A schema may have no JSON form. The page then builds its form from the call's own values.
    return undefined;
  }
}
