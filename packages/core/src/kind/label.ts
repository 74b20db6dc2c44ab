import { inWords, onOneLine } from "@overrule/language";
import type { Field } from "./spec.ts";

/** "order item price" for `order.items[].price`. */
export const pathInWords = (path: string) =>
  inWords(
    path
      .replace(/ies(?=\[\])/g, "y")
      .replace(/(?:(?<=ss|x|ch|sh)es|(?<![su])s)?\[\]/g, "")
      .replaceAll(".", " "),
  ).replace(/(?<=^| )(\S+) \1(?= |$)/g, "$1");

export const labelOf = (field: Pick<Field, "name" | "title" | "judged" | "nested">) =>
  onOneLine(field.title ?? (field.nested ? pathInWords : inWords)(field.name)) + (field.judged ? " (judged)" : "");
