import { OverruleError } from "@overrule/core";
import { counted } from "@overrule/language";

const MAX_DEPTH = 32;
const MAX_FIELDS = 2000;
const MAX_ITEMS = 50_000;
const MAX_VALUES = 500_000;
const MAX_STRING_LENGTH = 1_000_000;

export const tooLarge = (limit: string) =>
  new OverruleError(413, "too_large", `The body is over the limit of ${limit}. Send smaller batches.`);
const overLimit = (message: string) => new OverruleError(422, "over_limit", message);

function endOfString(json: string, start: number) {
  const isEscaped = (at: number): boolean => {
    let first = at;
    while (json[first - 1] === "\\") first--;
    return (at - first) % 2 === 1;
  };
  let end = json.indexOf('"', start + 1);
  while (end >= 0 && isEscaped(end)) end = json.indexOf('"', end + 1);
  if (end < 0) end = json.length;
  if (end - start - 1 > MAX_STRING_LENGTH)
    throw overLimit(`A text is over the limit of ${counted(MAX_STRING_LENGTH, "character")}. Shorten it.`);
  return end;
}

function countOf(mark: string, text: string) {
  let count = 0;
  for (let at = text.indexOf(mark); at >= 0; at = text.indexOf(mark, at + 1)) count++;
  return count;
}

/**
 * Throws if the text is over a limit on nesting, breadth or string length. It runs before `JSON.parse`, which blocks
 * the server for 3 s and takes 500 MB on 16 MB of `{},`. A general tokenizer is no cure: jsonc-parser takes 2 s on
 * 16 MB of spaces, where this takes 0.1 s.
 */
export function enforceJsonLimits(json: string) {
  // Fast path: the text has too few brackets for the nesting limit, and is too short for the
  // others.
  if (json.length < MAX_FIELDS && countOf("{", json) + countOf("[", json) <= MAX_DEPTH) return;
  /** A stack of the open lists and objects, each with how many more commas it may have. */
  const open: { isList: boolean; commasLeft: number }[] = [];
  let values = 0;
  for (let at = 0; at < json.length; at++) {
    const mark = json[at];
    if (mark === '"') at = endOfString(json, at);
    else if (mark === "]" || mark === "}") open.pop();
    else if (mark === "[" || mark === "{") {
      values++;
      if (open.push({ isList: mark === "[", commasLeft: mark === "[" ? MAX_ITEMS : MAX_FIELDS }) > MAX_DEPTH)
        throw overLimit(`The body is nested deeper than the limit of ${MAX_DEPTH} levels.`);
    } else if (mark === ",") {
      values++;
      const inner = open.at(-1);
      if (inner && --inner.commasLeft === 0) {
        throw overLimit(
          inner.isList
            ? `A list is over the limit of ${counted(MAX_ITEMS, "item")}. GET /v1/openapi.json gives each list's own limit.`
            : `An object, such as a case's facts, is over the limit of ${counted(MAX_FIELDS, "field")}. Send the declared ones only.`,
        );
      }
    }
    if (values > MAX_VALUES) throw tooLarge(counted(MAX_VALUES, "value"));
  }
}
