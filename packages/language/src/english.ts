/** "lateDeliveries" and "late_deliveries" both read "late deliveries". */
export const inWords = (name: string) =>
  name
    .replace(/(\p{Ll})(\p{Lu}|\d)|(\d)(\p{Lu})/gu, "$1$3 $2$4")
    .replace(/(\p{Lu})(\p{Lu}\p{Ll})/gu, "$1 $2")
    .replaceAll("_", " ")
    .replace(/\p{Lu}\p{Ll}+/gu, (word) => word.toLowerCase());

export const capitalized = (text: string) => text.charAt(0).toUpperCase() + text.slice(1);

export const counted = (count: number, one: string, many = `${one}s`) =>
  `${count.toLocaleString("en-US")} ${count === 1 ? one : many}`;

/** "a and b", or "a, b, and c". `Intl.ListFormat` gives the same, but is slow enough to show in a recall. */
export function listed(items: readonly string[], joiner: "and" | "or") {
  if (items.length < 3) return items.join(` ${joiner} `);
  return `${items.slice(0, -1).join(", ")}, ${joiner} ${items.at(-1)}`;
}
