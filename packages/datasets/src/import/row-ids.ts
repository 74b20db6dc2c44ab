import { createHash } from "node:crypto";
import { type KindSpec, renamerOf, type TraceInput } from "@overrule/core";
import type { Source } from "./cells/source.ts";
import { wordKey } from "./cells/words.ts";
import { nameKey } from "./file/header.ts";
import type { Column, Table } from "./file/table.ts";
import { type Findings, quoted, where } from "./findings.ts";

/**
 * A row's id is a hash of its normalized values plus a count of the equal rows above it, so it does
 * not depend on spelling or position. Changing this would make every previously imported file look
 * new. For that reason a renamed field is hashed under its first name among the kind's `versions`.
 */
export function idMaker(kind: KindSpec, facts: readonly Source[], versions: readonly KindSpec[]) {
  const renamer = renamerOf(kind);
  const firstNames = (part: "facts" | "parameters", rename = (name: string) => name) =>
    new Map(versions.flatMap((spec) => spec[part].map(({ name }) => [rename(name), name] as const)).reverse());
  const [ofFact, ofParameter] = [firstNames("facts", renamer?.fact), firstNames("parameters", renamer?.parameter)];
  const names = facts.map(({ field: { name } }) => [nameKey(ofFact.get(name) ?? name), name] as const).sort();
  const occurrences = new Map<string, number>();
  const keys = new Map<unknown, string>();
  const plain = (value: unknown) => {
    if (typeof value !== "string") return value;
    if (!keys.has(value)) keys.set(value, wordKey(value));
    return keys.get(value);
  };
  const action = (given?: object | null) =>
    Object.entries(given ?? {})
      .map(([name, value]) => [ofParameter.get(name) ?? name, plain(value)])
      .sort();

  return (trace: Omit<TraceInput, "id">) => {
    const content = [
      kind.name,
      names.flatMap(([key, name]) => (Object.hasOwn(trace.facts ?? {}, name) ? [key, plain(trace.facts?.[name])] : [])),
      action(trace.proposed),
      action(trace.decided),
      plain(trace.reason),
      trace.actor,
      trace.subject,
      trace.decidedAt,
    ];
    const hash = createHash("sha256").update(JSON.stringify(content)).digest("hex").slice(0, 24);
    const occurrence = (occurrences.get(hash) ?? 0) + 1;
    occurrences.set(hash, occurrence);
    return `${hash}-${occurrence}`;
  };
}

/** The part of an id that `idMaker` took from the row's values. Undefined for any other id. */
export const contentOf = (id: string) => id.match(/^([0-9a-f]{24})-\d+(?:-[0-9a-f]{8})?$/)?.[1];

export function checkIds(
  table: Table,
  column: Column,
  findings: Findings,
  fix = "Give each row its own, or leave out --id.",
) {
  const firstRows = new Map<string, number>();
  for (const [index, row] of table.rows.entries()) {
    const id = String(column.cells[index]?.cell ?? "");
    const first = firstRows.get(id);
    if (id !== "" && first === undefined) firstRows.set(id, row);
    else {
      const fault = id === "" ? "no id" : `${quoted(id)} is also the id of row ${first}`;
      findings.problem(`${where({ row }, column.name)}: ${fault}. ${fix}`);
    }
  }
}
