import { type Facts, type Field, isList, isPlaceholder, isWithheld, type Scalar } from "@overrule/core";
import { readValue, textOf } from "../editor/typed.ts";

/** What has been typed for each field: one text, or one for each item of a list. A list that is absent is unknown. */
export type Texts = Record<string, string | string[] | undefined>;

/** Stands for an agent's value that was too rare to store. Like that value, it is none of the field's choices. */
const RARE = "a rare value";

export const itemsIn = (texts: Texts, { name }: Field) => {
  const items = texts[name];
  return Array.isArray(items) ? items : undefined;
};

export function valuesOf(fields: readonly Field[], texts: Texts) {
  const values: Facts = {};
  for (const field of fields) {
    const typed = texts[field.name];
    if (typed === undefined) continue;
    const read = (text: string) => readValue(field, text).value ?? null;
    const value = Array.isArray(typed) ? typed.map(read) : read(typed);
    if (value !== null) values[field.name] = value;
  }
  return values;
}

/** Stored values as they would be typed. */
export function textsOf(fields: readonly Field[], values: Facts, isAgent: boolean): Texts {
  const texts: Texts = {};
  for (const field of fields) {
    const write = (item: Scalar | null) => {
      if (item === null || (isAgent && isWithheld(item))) return "";
      return isAgent && isPlaceholder(item) ? RARE : textOf(field, item);
    };
    const value = values[field.name];
    if (value !== undefined && Array.isArray(value) === isList(field))
      texts[field.name] = Array.isArray(value) ? value.map(write) : write(value);
  }
  return texts;
}
