/** Snapshots a result as JSON. A tool may return a mutable record, and a later call could change the facts in it. */
export function asJson(value: unknown) {
  try {
    return typeof value === "string"
      ? value
      : JSON.stringify(value, (_, part) => (typeof part === "bigint" ? `${part}` : part));
  } catch {
    // It has a cycle, so no model can be given it either.
    return undefined;
  }
}
