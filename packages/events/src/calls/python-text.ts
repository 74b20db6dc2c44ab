import { parsed } from "@overrule/core";

const TOKEN =
  /"[^"\\]*(?:\\.[^"\\]*)*"|'([^'\\]*(?:\\.[^'\\]*)*)'|-?\b(True|False|None|NaN|nan|Infinity|inf)\b|["'].*/gs;
const CONSTANTS: Record<string, string> = { True: "true", False: "false" };

const asJsonString = (inner: string) =>
  `"${inner.replace(/\\.|"/gs, (part) => (part === "\\'" ? "'" : part === '"' ? '\\"' : part))}"`;

/** JSON, or what a tool in Python gives for it: `NaN` from `json.dumps`, or `str()` of a dict. Other text stands for itself. */
export function parsedResult(text: string) {
  const value = parsed(text);
  if (value !== text) return value;
  const json = text.replace(TOKEN, (token, quoted?: string, constant?: string) =>
    quoted !== undefined ? asJsonString(quoted) : constant ? (CONSTANTS[constant] ?? "null") : token,
  );
  const mended = parsed(json);
  return mended === json ? text : mended;
}
