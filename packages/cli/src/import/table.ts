import { readFile } from "node:fs/promises";
import { type Facts, type Field, isNumeric } from "@overrule/core";
import Papa from "papaparse";

export type Row = Record<string, string>;

export async function readTable(path: string) {
  const { data, meta } = Papa.parse<Row>(await readFile(path, "utf8"), { header: true, skipEmptyLines: true });
  return { rows: data, columns: meta.fields ?? [] };
}

export const valuesOf = (rows: Row[], name: string) => [...new Set(rows.flatMap((row) => row[name] || []))].sort();

export function fieldOf(rows: Row[], name: string): Field {
  const values = valuesOf(rows, name);
  if (values.every((value) => Number.isFinite(Number(value)))) return { name, type: "number" };
  if (values.every((value) => value === "yes" || value === "no")) return { name, type: "boolean" };
  return { name, type: "choice", open: true, choices: values };
}

export function factsOf(row: Row, fields: Field[]) {
  const facts: Facts = {};
  for (const field of fields) {
    const cell = row[field.name];
    if (cell) facts[field.name] = isNumeric(field) ? Number(cell) : field.type === "boolean" ? cell === "yes" : cell;
  }
  return facts;
}
