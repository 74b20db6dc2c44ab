import type { Action, KindSpec, TraceInput } from "@overrule/core";
import { readSources, recordAt } from "./cells/read.ts";
import type { Source } from "./cells/source.ts";
import { isNone, isNull, nonDecisions } from "./cells/words.ts";
import type { Sheet } from "./file/sheet.ts";
import { type Column, Table } from "./file/table.ts";
import { type Findings, quoted, where } from "./findings.ts";
import { isIdentifying } from "./guess-field.ts";
import { declareKind, headingsOf, matchFacts, noteIgnored, oldNamesOf, refuseChanges, withoutLists } from "./kind.ts";
import { type ImportOptions, ROLES } from "./options.ts";
import { withoutPersonal, withoutPersonalFacts } from "./personal-columns.ts";
import { checkIds, idMaker } from "./row-ids.ts";

type Role = (typeof ROLES)[number];

const TYPES = { reason: "text", actor: "name", subject: "name", at: "moment", id: "name" } as const;

/** Treats NULL, None and "-" as empty: they are neither names nor reasons. */
const unlessNull = (text?: string) =>
  text && (isNull(text) || isNone(text) || /^[-–—?]+$/.test(text)) ? undefined : text;

/**
 * Checks the whole file, and throws unless every row can be stored. `known` is the kind, if it exists. If it declares a
 * rename, `versions` must be all of its versions, oldest first.
 */
export function readPastDecisions(
  sheets: Sheet[],
  known: KindSpec | undefined,
  options: ImportOptions,
  findings: Findings,
  versions: readonly KindSpec[] = [],
) {
  const table = new Table(sheets, [...ROLES.flatMap((role) => options[role] ?? []), ...headingsOf(known)], findings);
  const roles = columnsByRole(table, options);
  const ignored = options.ignore?.flatMap((name) => table.requireAll(name)) ?? [];
  fillWithDecided(table, known, options, findings);
  const proposals = roles.get("proposed");
  proposals?.clear(nonDecisions(proposals.entries, known?.decisions));
  if (options.id !== undefined) checkIds(table, table.require(options.id), findings);

  // A kind may declare the date or the subject as a fact too.
  const taken = [...ignored, ...(known ? [roles.get("decided"), roles.get("proposed")] : roles.values())];
  const unnamed = table.columns.filter((column) => !taken.includes(column));
  const free = known ? unnamed : withoutPersonal(table, withoutLists(unnamed, findings), options, findings);
  const { kind, facts } = known
    ? { kind: known, facts: matchFacts(table, free, known, findings) }
    : declareKind(table, free, options, findings);
  if (known) refuseChanges(table, kind, facts, options);
  // A personal fact of an earlier import still tells rows apart, but is no longer stored.
  const stored = known ? withoutPersonalFacts(table, known, facts, options, findings) : facts;

  const decision = { name: "decision", type: "choice", choices: kind.decisions, open: kind.openDecisions } as const;
  const spare = free.filter((column) => !facts.some((fact) => fact.column === column));
  const action = (role: "decided" | "proposed"): Source[] => {
    const column = roles.get(role);
    if (!column) return [];
    const parameters = kind.parameters.flatMap((field) => {
      const names = [field.name, ...oldNamesOf(kind, "parameters", field.name)];
      const headings = [...names.map((name) => `${role} ${name}`), ...(role === "decided" ? names : [])];
      const found = headings.reduce<Column | undefined>((one, name) => one ?? table.find(name, spare), undefined);
      return found ? [{ column: found, field }] : [];
    });
    return [{ column, field: decision, required: role === "decided" }, ...parameters];
  };
  const [decided, proposed] = [action("decided"), action("proposed")];
  const details = [...roles].flatMap(([name, column]): Source[] =>
    name === "decided" || name === "proposed"
      ? []
      : [{ column, field: { name, type: TYPES[name] }, required: name === "id" }],
  );

  const sources = [...facts, ...decided, ...proposed, ...details];
  const why = known ? `as ${quoted(kind.name)} has no such facts` : "for want of a name or of values";
  noteIgnored(
    table,
    [...ignored, ...unnamed.filter((column) => !free.includes(column)), ...sources.map(({ column }) => column)],
    why,
    findings,
  );
  const values = readSources(table, sources, options, findings);

  function* traces(): Generator<TraceInput> {
    const idOf = idMaker(kind, facts, versions);
    for (let index = 0; index < table.rows.length; index++) {
      const { id, at, ...rest } = recordAt(values, details, index) as Partial<Record<Role, string>>;
      const proposal = recordAt(values, proposed, index);
      const trace = {
        kind: kind.name,
        facts: recordAt(values, facts, index),
        proposed: "decision" in proposal ? (proposal as Action) : undefined,
        decided: recordAt(values, decided, index) as Action,
        reason: rest.reason,
        actor: rest.actor,
        subject: rest.subject,
        decidedAt: at,
      };
      yield {
        id: id ?? idOf(trace),
        ...trace,
        // The id is computed from the raw cells, so that rows keep the ids from an earlier import.
        reason: unlessNull(rest.reason),
        actor: unlessNull(rest.actor),
        subject: unlessNull(rest.subject),
        ...(stored.length < facts.length && { facts: recordAt(values, stored, index) }),
      };
    }
  }
  const identifiers = stored.flatMap(({ column, field }) =>
    field.type === "text" && isIdentifying(column) ? field.name : [],
  );
  return { kind, rows: table.rows, identifiers, traces };
}

export type PastDecisions = ReturnType<typeof readPastDecisions>;

function columnsByRole(table: Table, options: ImportOptions) {
  const roles = new Map<Role, Column>();
  for (const role of ROLES) {
    const name = options[role];
    if (name !== undefined) roles.set(role, table.require(name));
  }
  if (roles.get("decided") === roles.get("proposed"))
    throw new Error(
      "--decided and --proposed name the same column. Without an agent's proposals, leave out --proposed.",
    );
  return roles;
}

function fillWithDecided(table: Table, known: KindSpec | undefined, options: ImportOptions, findings: Findings) {
  const column = table.require(options.decided);
  table.fill({ column, declared: known?.decisions ?? [] });
  column.clear(nonDecisions(column.entries, known?.decisions));
  const undecided = column.cells.flatMap((entry, index) => (entry ? [] : index));
  const row = table.rows[undecided[0] ?? -1];
  table.remove(new Set(undecided));
  if (row !== undefined) {
    const place = where({ row, count: undecided.length }, column.name);
    if (options.skipUndecided) findings.notes.push(`${place}: no decision, so the row is left out.`);
    else findings.problem(`${place}: no decision. Fill it in, or leave such rows out with --skip-undecided.`);
  }
  findings.stopOnProblems();
  if (table.rows.length === 0) throw new Error(`${findings.file} has column names, but no decisions below them.`);
}
