import { parsed } from "@overrule/core";

const TOKEN =
  /"[^"\\]*(?:\\.[^"\\]*)*"|'([^'\\]*(?:\\.[^'\\]*)*)'|-?\b(True|False|None|NaN|nan|Infinity|inf)\b|["'].*/gs;
const CONSTANTS: Record<string, string> = { True: "true", False: "false" };

const asJsonString = (inner: string) =>
  `"${inner.replace(/\\.|"/gs, (part) => (part === "\\'" ? "'" : part === '"' ? '\\"' : part))}"`;

/**
 * Parses JSON, or its Python variants: `NaN` from `json.dumps`, and `str()` of a dict. Other text
 * is returned unchanged.
 */
export function parsedResult(text: string) {
  const value = parsed(text);
  if (value !== text) return value;
  const json = text.replace(TOKEN, (token, quoted?: string, constant?: string) =>
    quoted !== undefined ? asJsonString(quoted) : constant ? (CONSTANTS[constant] ?? "null") : token,
  );
  const mended = parsed(json);
  return mended === json ? text : mended;
}
