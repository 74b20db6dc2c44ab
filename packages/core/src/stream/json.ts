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
