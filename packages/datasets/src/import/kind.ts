import { describeIssues, type Field, isList, type KindSpec, kindSpecSchema, renamerOf } from "@overrule/core";
import type { Source } from "./cells/source.ts";
import type { Column, Table } from "./file/table.ts";
import { abbreviatedList, type Findings, quoted } from "./findings.ts";
import { choicesOf, fieldOf } from "./guess-field.ts";
import type { ImportOptions } from "./options.ts";
import { findParameters } from "./parameters.ts";

const MAX_FACTS = 200;

/** The names by which a header may know the kind's facts. */
export const headingsOf = (kind?: KindSpec) =>
  kind?.facts.flatMap(({ name, title }) => [name, title ?? name, ...oldNamesOf(kind, "facts", name)]) ?? [];

/** What a field was called before it was renamed, as in an older export. */
export function oldNamesOf(kind: KindSpec, part: "facts" | "parameters", name: string) {
  const pairs = Object.entries(kind.renamed?.[part] ?? {});
  const candidates = pairs.flatMap(([old, now]) =>
    [old, name.startsWith(now) ? old + name.slice(now.length) : []].flat(),
  );
  return [...new Set(candidates)].filter(
    (old) => renamerOf(kind)?.[part === "facts" ? "fact" : "parameter"](old) === name,
  );
}

/**
 * Jira spreads a list, such as an issue's labels, over as many columns of one name as the longest needs. Each is filled
 * only where the one before it is. The first alone would pass for the whole list, so all are left out.
 */
export function withoutLists(columns: Column[], findings: Findings) {
  const lists = [...new Set(columns.map(({ name }) => name).filter(Boolean))].filter((name) => {
    const same = columns.filter((column) => column.name === name);
    const isRagged = same.length > 1 && same.at(-1)?.cells.includes(undefined);
    return (
      isRagged && same.slice(1).every(({ cells }, at) => cells.every((cell, row) => !cell || same[at]?.cells[row]))
    );
  });
  if (lists.length > 0) findings.notes.push(`Left out, as lists over several columns: ${abbreviatedList(lists, 40)}.`);
  return columns.filter(({ name }) => !lists.includes(name));
}

/** Declares a kind whose facts and parameters are the `free` columns. */
export function declareKind(table: Table, free: Column[], options: ImportOptions, findings: Findings) {
  const fact = (name: string, option: string) => {
    const column = table.require(name);
    if (free.includes(column)) return column;
    throw new Error(`${option} names the column ${quoted(name)}, which another option has taken. It must name a fact.`);
  };
  const types = new Map<Column, Field["type"]>();
  const keys = options.key?.map((name) => fact(name, "--key")) ?? [];
  const stakes = options.stakes === undefined ? undefined : fact(options.stakes, "--stakes");
  for (const { column, type } of options.type ?? []) types.set(fact(column, "--type"), type);
  for (const column of keys) types.set(column, "choice");
  if (stakes) types.set(stakes, "number");

  const parameters = findParameters(table, free, options, findings);
  const columns = free
    .filter((column) => column.name !== "" && (column.entries.length > 0 || types.has(column)))
    .filter((column) => !parameters.some((parameter) => parameter.columns.includes(column)));
  if (columns.length === 0)
    throw new Error(
      [
        ...findings.notes,
        `${findings.file} has no column left for facts, and lessons are learned from facts. Add some.`,
      ].join("\n"),
    );
  if (columns.length > MAX_FACTS)
    throw new Error(`${findings.file} has ${columns.length} facts, over the limit of ${MAX_FACTS}. Leave some out.`);

  const facts = columns.map((column): Source => {
    // Throws where two columns share the name.
    table.find(column.name);
    const field = { ...fieldOf(column, types.get(column), findings), ...(keys.includes(column) && { key: true }) };
    const mayBeChoice = !types.has(column) && field.type !== "choice" && field.type !== "text";
    return { column, field, otherwise: mayBeChoice ? `add --type ${quoted(`${column.name}=choice`)}` : undefined };
  });
  const decisions = [options.decided, options.proposed].flatMap((name) => (name ? table.require(name).entries : []));
  const spec = kindSpecSchema.safeParse({
    format: 1,
    name: options.kind,
    facts: facts.map(({ field }) => field),
    decisions: choicesOf(decisions),
    openDecisions: true,
    parameters: parameters.map(({ field }) => field),
    stakes: stakes?.name,
  });
  if (spec.success) return { kind: spec.data, facts };
  throw new Error(`No kind can be declared from ${findings.file}: ${describeIssues(spec.error)}.`);
}

/** Pairs each of a kind's facts with its column among the `free` ones. */
export function matchFacts(table: Table, free: Column[], kind: KindSpec, findings: Findings): Source[] {
  // A column that has one fact's exact name is not another's.
  const unclaimed = free.filter((column) => !kind.facts.some(({ name }) => name === column.name));
  const facts = kind.facts.flatMap((field) => {
    const among = [...free.filter(({ name }) => name === field.name), ...unclaimed];
    // In JSON, a list of objects is one column, which holds all of its items' facts.
    const names = [
      field.name,
      field.title ?? [],
      oldNamesOf(kind, "facts", field.name),
      isList(field) ? field.name.slice(0, field.name.indexOf("[]")) : [],
    ].flat();
    const column = names.reduce<Column | undefined>((found, name) => found ?? table.find(name, among), undefined);
    return column ? [{ column, field }] : [];
  });
  const absent = kind.facts.filter((fact) => !facts.some(({ field }) => field === fact)).map(({ name }) => name);
  if (facts.length === 0 && absent.length > 0)
    throw new Error(
      `${findings.file} has none of the facts of ${quoted(kind.name)}: ${abbreviatedList(absent, 40)}. Its columns are: ${table.listColumns()}.`,
    );
  if (absent.length > 0)
    findings.notes.push(`Facts with no column, which count as missing: ${abbreviatedList(absent, 40)}.`);
  return facts;
}

/** The options that shape a new kind may be given again, but cannot change one. */
export function refuseChanges(table: Table, kind: KindSpec, facts: readonly Source[], options: ImportOptions) {
  const field = (name: string) => facts.find(({ column }) => column === table.require(name))?.field;
  const isType = (name: string, type: string) => field(name)?.type.replace("integer", "number") === type;
  const { key = [], type = [], stakes } = options;
  const [change] = [
    ...key.filter((name) => !field(name)?.key).map((name) => `--key ${name}`),
    ...type.filter((one) => !isType(one.column, one.type)).map((one) => `--type ${one.column}=${one.type}`),
    ...(stakes !== undefined && (!kind.stakes || field(stakes)?.name !== kind.stakes) ? [`--stakes ${stakes}`] : []),
  ];
  if (change)
    throw new Error(
      `${change} would change the kind ${quoted(kind.name)}, which an import never does. Leave it out, or give --kind a new name.`,
    );
}

export function noteIgnored(table: Table, used: readonly Column[], why: string, findings: Findings) {
  const names = table.columns.flatMap((column, index) =>
    used.includes(column) || (!column.name && column.entries.length === 0)
      ? []
      : [column.name || `column ${index + 1}`],
  );
  if (names.length > 0) findings.notes.push(`Ignored, ${why}: ${abbreviatedList(names, 40)}.`);
}

export function describeKind({ name, facts, decisions, parameters, stakes }: KindSpec) {
  const width = Math.max(...facts.map((fact) => fact.name.length));
  const lines = facts.map((fact) => {
    const marks = [fact.type, fact.currency, fact.key && "key", fact.name === stakes && "stakes"].filter(Boolean);
    return `${fact.name.padEnd(width)}  ${marks.join(", ")}${fact.choices ? `: ${abbreviatedList(fact.choices, 6)}` : ""}`;
  });
  const withThem =
    parameters.length > 0 ? `, the parameters ${abbreviatedList(parameters.map((field) => field.name))}` : "";
  return [
    `New kind ${quoted(name)}, with the decisions ${abbreviatedList(decisions)}${withThem} and the facts:`,
    ...lines,
  ].join("\n  ");
}
