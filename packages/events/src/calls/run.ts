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

/** Data beyond a limit is left out, and a condition that needs it evaluates to unknown. */
export const CALL_LIMITS = {
  /** Characters in one result's text. */
  characters: 1_000_000,
  /** Nesting depth of objects and lists. */
  depth: 8,
  /** Items in one list. */
  items: 200,
  /** Fields in one call's facts and, separately, in its arguments. */
  fields: 400,
  /** Like `fields`, but counting each item of a list. */
  values: 5000,
  /** How many of a run's newest calls are read. */
  calls: 150,
};

/** The tools of the calls that are too old to be read. A gate on "already called" must still count them. */
export const toolsNotRead = (calls: readonly PastCall[]) => [
  ...new Set(calls.slice(0, -CALL_LIMITS.calls).flatMap(({ name, failed }) => (failed || !name ? [] : name))),
];
