import { jsonSchema, tool } from "ai";

/** A tool with no handler, so that a run ends at the model's call. */
export const toolOf = (description, properties) =>
  tool({ description, inputSchema: jsonSchema({ type: "object", properties, required: Object.keys(properties) }) });
