/** A model's answer without the reasoning that some models write first, between `<think>` tags. */
export const withoutReasoning = (answer: string) => (answer.split("</think>").at(-1) ?? "").trim();

/**
 * The JSON object in a model's answer, which may stand in a code fence or among other words. Throws a `SyntaxError` if
 * there is none. Broken JSON is not repaired: an answer that was cut short would become a lesson with fewer conditions.
 */
export function extractJsonObject(answer: string): object {
  const text = withoutReasoning(answer);
  return JSON.parse(text.slice(text.indexOf("{"), text.lastIndexOf("}") + 1));
}
