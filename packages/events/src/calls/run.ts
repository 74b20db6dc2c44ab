export interface ToolCall {
  name: string;
  /** An object, or its JSON text. */
  arguments: unknown;
}

export interface PastCall extends ToolCall {
  /** As the tool gave it: JSON text, MCP content blocks or an object. */
  result?: unknown;
  failed?: boolean;
}

/** What the agent had seen when it made a call. */
export interface RunSoFar {
  /** The calls that had finished, oldest first. Each is parsed once, so pass the same objects again. */
  calls: readonly PastCall[];
  /** The agent's shared state. */
  state?: unknown;
}

/** What is past a limit is left out, and a lesson that needs it is unknown. */
export const CALL_LIMITS = {
  /** Of one result's text. */
  characters: 1_000_000,
  /** Keys and lists inside one another. */
  depth: 8,
  /** Of one list. */
  items: 200,
  /** Of one call: its facts, and apart from them its arguments. */
  fields: 400,
  /** The same, with each item of a list counted. */
  values: 5000,
  /** The newest of a run's calls that are read. */
  calls: 150,
};
