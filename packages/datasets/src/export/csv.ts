import { type Client, eachTrace } from "@overrule/client";
import { type Facts, isAbsent, isOneOff, type KindSpec, type Scalar, type Trace } from "@overrule/core";
import Papa from "papaparse";
import { nameKey } from "../import/file/header.ts";
import { escapeFormulas } from "./formulas.ts";

type Cell = Scalar | null | undefined;
type Column = [heading: string, read: (trace: Trace) => Cell];

/** A list takes one cell, as JSON. */
function own(values: Facts | null, name: string) {
  const value = values && Object.hasOwn(values, name) ? values[name] : undefined;
  return Array.isArray(value) ? JSON.stringify(value) : value;
}

/**
 * An import detects one-offs from the reason, so "Just this once" is added for the mark to survive
 * a round trip. A decision that was ruled out as evidence comes back as a one-off, so that it does not teach again.
 */
function reasonOf({ reason, oneOff, notEvidence }: Trace) {
  if (notEvidence) return `Just this once (not evidence)${reason ? `: ${reason}` : ""}`;
  if (!oneOff || isOneOff({}, reason)) return reason;
  return reason ? `Just this once: ${reason}` : "Just this once";
}

/**
 * Only columns that `overrule import` has an option for, since it would read any other as a fact.
 */
function columnsOf(kinds: readonly KindSpec[]): Column[] {
  const facts = [...new Set(kinds.flatMap((kind) => kind.facts.map(({ name }) => name)))];
  const parameters = new Set(
    kinds.flatMap((kind) => kind.parameters.map(({ name }) => name).filter((name) => name !== kind.editable)),
  );
  const taken = new Set(facts.map(nameKey));
  const column = (heading: string, read: Column[1]): Column =>
    taken.has(nameKey(heading)) ? column(`trace ${heading}`, read) : [heading, read];
  return [
    column("id", (trace) => trace.id),
    ...(kinds.length > 1 ? [column("kind", (trace) => trace.kind)] : []),
    column("at", (trace) => trace.decidedAt),
    ...facts.map((name): Column => [name, (trace) => own(trace.facts, name)]),
    ...(["proposed", "decided"] as const).flatMap((side) => [
      column(side, (trace) => trace[side]?.decision),
      ...[...parameters].map((name) =>
        column(`${side} ${name}`, (trace) => (isAbsent(trace[side]?.[name]) ? undefined : own(trace[side], name))),
      ),
    ]),
    column("reason", reasonOf),
    ...(["actor", "subject"] as const).map((name) => column(name, (trace) => trace[name])),
  ];
}

/** Only strings are escaped, so a negative number stays a number. */
const lineOf = (cells: Cell[]) =>
  `${Papa.unparse([cells.map((cell) => (typeof cell === "string" ? escapeFormulas(cell) : cell))], {
    quotes: (cell) => typeof cell === "string",
  })}\r`;

/** The lines of a CSV file, each without its final line feed. A page of traces is in memory at a time. */
export async function* csvLines(client: Client, kinds: readonly KindSpec[], kind?: string) {
  const columns = columnsOf(kinds);
  // Without the byte order mark, Excel reads UTF-8 as the system's legacy encoding.
  yield `\ufeff${lineOf(columns.map(([heading]) => heading))}`;
  for await (const trace of eachTrace(client, { kind })) yield lineOf(columns.map(([, read]) => read(trace)));
}
