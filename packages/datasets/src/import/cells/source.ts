import { type Field, minimize, parsed, type Value } from "@overrule/core";
import type { Cell } from "../file/sheet.ts";
import type { Column } from "../file/table.ts";
import { abbreviatedList, quoted } from "../findings.ts";
import { answerIn, isNull, keyFor, spellerOf, wordsOf } from "./words.ts";

export const MAX_NAME_LENGTH = 256;

/** A column, and the field that it is read as. */
export interface Source {
  column: Column;
  /** A `moment` is a date with its time, and a `name` is an id that is kept as it is. */
  field: Omit<Field, "type"> & { type: Field["type"] | "moment" | "name" };
  /** "n/a" may not stand for an empty cell. */
  required?: boolean;
  /** A remedy to suggest for an invalid cell, other than correcting it. */
  otherwise?: string;
}

/** Returns a cell's value, or a `fault` that completes the error message. */
export type Read = (cell: Cell) => Value | { fault: string };

/** A list is one cell of JSON: the field's own values, or the objects that hold them. */
export const listReader =
  (field: Field): Read =>
  (cell) => {
    const list = parsed(cell);
    const inner = field.name.slice(field.name.indexOf("[]"));
    const hasItems = Array.isArray(list) && list.some((item) => typeof item === "object" && item !== null);
    const name = `list${hasItems ? inner : "[]"}`;
    let expected = "a list, written as JSON";
    const onMistyped = (_: string, wanted: string) => {
      if (Array.isArray(list)) expected = wanted;
    };
    return minimize([{ ...field, name }], { list }, onMistyped)[name] ?? { fault: `is not ${expected}` };
  };

export const readTruth: Read = (cell) => answerIn(cell) ?? { fault: "is not yes or no" };

export const textReader =
  (longest: number): Read =>
  (cell) => {
    if (typeof cell === "number" && Math.abs(cell) > Number.MAX_SAFE_INTEGER)
      return { fault: "has lost digits by being stored as a number, not as text" };
    if (/^#?n\/a$/i.test(String(cell))) return { fault: "is no value" };
    if (/^\d[.,]\d+E\+[1-9]\d$/.test(String(cell)))
      return { fault: "has lost digits by being saved as a number, not as text" };
    const text = String(cell);
    return text.length > longest ? { fault: `is longer than ${longest.toLocaleString("en-US")} characters` } : text;
  };

/** Gives each cell the kind's spelling of it, or else the file's commonest. */
export function choiceReader({ field }: Source, all: readonly Source[]): Read {
  const declared = new Set(field.choices);
  // Proposed and decided share a field, and must agree on how a new decision is spelled.
  const entries = all.flatMap((other) => (other.field === field ? other.column.entries : []));
  const seen = field.open ? wordsOf(entries).map(({ word }) => word) : [];
  const spellAsDeclared = spellerOf([...declared]);
  const spell = spellerOf([...declared, ...seen], keyFor(entries));
  const asName = textReader(MAX_NAME_LENGTH);
  const fault = `is not one of ${abbreviatedList([...declared].map(quoted))}`;
  return (cell) => {
    const word = declared.has(String(cell)) ? String(cell) : (spellAsDeclared(cell) ?? spell(cell));
    if (word === undefined) return { fault };
    if (declared.has(word)) return word;
    return isNull(word) ? { fault: "is no value" } : asName(word);
  };
}
