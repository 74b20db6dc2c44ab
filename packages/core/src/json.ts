/** What a tool's arguments, result or answer hold. Text that is not JSON stands for itself. */
export function parsed(content: unknown): unknown {
  const text = Array.isArray(content) && content[0]?.type === "text" ? content[0].text : content;
  if (typeof text !== "string") return text;
  try {
    return JSON.parse(text);
  } catch {
    return text;
  }
}

export const asObject = (value: unknown) =>
  typeof value === "object" && value !== null ? (value as Record<string, unknown>) : undefined;

/**
 * The JSON objects in a call's arguments. Some providers stream `{}` before the real ones, and AG-UI's client appends
 * the arguments of a call to those of an earlier call with the same id.
 */
export const objectsIn = (text: string) =>
  (asObject(parsed(text)) ? [text] : text.split(/(?<=})\s*(?={)/).filter((part) => part !== "{}")).map(parsed);

/** A whole call's arguments. Where they are not one JSON object, the result is no object either. */
export function argumentsIn(text: string) {
  const [first, ...more] = objectsIn(text || "{}");
  return more.length > 0 ? undefined : asObject(parsed(first));
}

/** A `JSON.stringify` replacer that gives equal objects equal text, since a database may reorder their keys. */
export const withSortedKeys = (_: string, part: unknown) =>
  typeof part === "object" && part !== null && !Array.isArray(part)
    ? Object.fromEntries(Object.entries(part).sort(([a], [b]) => (a < b ? -1 : 1)))
    : part;
