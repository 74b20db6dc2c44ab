import { wordsOfKey } from "@overrule/language";

/** `Days overdue: 3`, also as a Markdown bullet or with a bold label. */
const LABELLED_LINE = /^[\s*•-]{0,8}(\p{L}[\p{L}\d _/-]{0,39})\*{0,2}:\*{0,2} +(\S.*)$/u;
const MAX_LABEL_WORDS = 4;

/**
 * The record in a result that is mostly `Label: value` lines, or a list of records where a label comes again. Other text
 * stands for itself.
 */
export function recordsInText(text: string): unknown {
  if (!text.includes("\n")) return text;
  const lines = text.split(/\r?\n/).filter((line) => line.trim() !== "");
  const pairs = lines.flatMap((line) => {
    const [, label = "", value = ""] = LABELLED_LINE.exec(line) ?? [];
    const words = wordsOfKey(label);
    return words.length > 0 && words.length <= MAX_LABEL_WORDS ? [[words.join("_"), value.trim()] as const] : [];
  });
  if (pairs.length < 2 || pairs.length * 2 < lines.length) return text;

  const first = pairs[0]?.[0];
  const records: Map<string, string | null>[] = [];
  for (const [key, value] of pairs) {
    if (key === first) records.push(new Map());
    const record = records.at(-1);
    // A label that comes twice in one record is ambiguous.
    record?.set(key, record.has(key) ? null : value);
  }
  const objects = records.map((record) => Object.fromEntries(record));
  return objects.length > 1 ? objects : objects[0];
}
