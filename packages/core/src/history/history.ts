import type { Condition, Reach } from "../condition/condition.ts";
import { type Revision, revisionOf, type Texts } from "../edits/revision.ts";
import { traitInText } from "../guards/traits.ts";
import type { Field, KindSpec } from "../kind/spec.ts";
import { type Audience, inScope, type Scope } from "../lesson/lesson.ts";
import { mentionFinder } from "../reasons/mentions.ts";
import { isOneOff } from "../reasons/one-off.ts";
import { lookUp } from "../table/match.ts";
import type { Table } from "../table/table.ts";
import type { Action, Facts, Trace, VersionRef } from "../trace/trace.ts";
import { ChoiceColumn, firstOf, NumberColumn, withRoom } from "./column.ts";
import { removalMark } from "./removal.ts";
import { RowIndex } from "./row-index.ts";

/** A trace that a person decided. */
export type Decision = Pick<Trace, "id" | "proposed" | "reason" | "oneOff"> &
  Audience & { facts: Facts; decided: Action };

/** What a history reads of a trace. */
export type Past = Pick<Trace, "id" | "facts" | "decided"> &
  Partial<
    Pick<
      Trace,
      "caseId" | "proposed" | "reason" | "oneOff" | "missedSteps" | "steps" | "recalled" | "decidedAt" | "notEvidence"
    > &
      Audience
  > &
  Texts;

/** All of a decision but its facts and actions. Many decisions share one. */
export interface Circumstances extends Audience {
  reason: string | null;
  /** By its switch or by its reason's wording. */
  oneOff: boolean;
  /** The protected trait that its reason cites. */
  trait: string | undefined;
  /** The declared steps that the person took, in order. */
  steps: string[];
  missedSteps: string[];
  tools: string[];
  recalled: VersionRef[];
}

/** Row numbers of a history, ascending. */
export type Rows = Int32Array;

export function keep(rows: Rows, wanted: (row: number) => boolean): Rows {
  const kept = new Int32Array(rows.length);
  let count = 0;
  for (let index = 0; index < rows.length; index++) {
    const row = rows[index] as number;
    if (wanted(row)) kept[count++] = row;
  }
  return firstOf(kept, count);
}

/** Reasons are either stock phrases, of which there are few, or written once. */
const REASONS_SHARED = 10_000;

function columnFor({ type, choices }: Field) {
  if (type === "choice" || type === "boolean") return new ChoiceColumn(choices ?? [false, true]);
  return new NumberColumn(type === "date");
}

/** A kind's past decisions, held column by column so that a lesson can be run over a million of them. */
export class History {
  readonly ids: string[] = [];
  readonly proposed: (Action | null)[] = [];
  readonly columns: Map<string, ChoiceColumn | NumberColumn>;
  /** For the rows that had a draft. */
  readonly revisions = new Map<number, Revision>();
  /** Null where a decision was undone or ruled no evidence, or its case was decided again. */
  readonly #decided: (Action | null)[] = [];
  readonly #circumstances: Circumstances[] = [];
  readonly #rowById = new RowIndex();
  readonly #rowByCase = new RowIndex();
  readonly #shared = new Map<string, unknown>();
  readonly #reasons = new Map<string, Pick<Circumstances, "reason" | "oneOff" | "trait">>();
  readonly #mentions = new Map<number, readonly string[]>();
  readonly #findMentions: ReturnType<typeof mentionFinder>;
  #times = new Float64Array(0);
  #rows: Rows | undefined;
  #removed = 0;

  constructor(readonly kind: KindSpec) {
    this.columns = new Map(
      kind.facts.filter(({ type }) => type !== "text").map((field) => [field.name, columnFor(field)]),
    );
    this.#findMentions = mentionFinder(kind);
  }

  /** Adds a trace, or replaces what was held of it, and returns its row. A proposal that nobody decided has none. */
  put(trace: Past) {
    const decided = trace.facts && trace.decided;
    const mark = removalMark(trace.id);
    const row = this.#rowById.get(mark) ?? (decided ? this.ids.length : undefined);
    if (row === undefined) return undefined;
    this.#rowById.set(mark, row);
    this.ids[row] = trace.id;
    this.proposed[row] = this.#share(trace.proposed ?? null, (action) => action);
    this.#decided[row] = this.#share(trace.notEvidence ? null : decided, (action) => action);
    this.#circumstances[row] = this.#circumstancesOf(trace);
    this.#times = withRoom(this.#times, row);
    this.#times[row] = trace.decidedAt ? Date.parse(trace.decidedAt) : 0;
    for (const [name, column] of this.columns) column.set(row, trace.facts?.[name]);
    const revision = revisionOf(trace);
    if (revision) this.revisions.set(row, revision);
    else this.revisions.delete(row);
    this.#mentions.delete(row);
    this.#rows = undefined;
    if (decided && trace.caseId) this.#keepLastOfCase(removalMark(trace.caseId), row);
    return this.#decided[row] ? row : undefined;
  }

  /** Forgets the traces with these marks, and their words. Their rows stay empty, so that no other row moves. */
  remove(marks: readonly number[]) {
    const gone = new Set(marks.flatMap((mark) => this.#rowById.get(mark) ?? []));
    if (gone.size === 0) return;
    const unused = new Set<unknown>();
    const heldBy = (row: number) => [this.proposed[row], this.#decided[row], this.#circumstances[row]];
    for (const row of gone) {
      for (const value of heldBy(row)) unused.add(value);
      this.put({ id: this.idOf(row), facts: null, decided: null });
      this.ids[row] = "";
    }
    this.#reasons.clear();
    this.#removed += gone.size;
    this.#rowById.drop(gone);
    this.#rowByCase.drop(gone);
    for (const row of this.ids.keys()) for (const value of heldBy(row)) unused.delete(value);
    for (const [key, value] of this.#shared) if (unused.has(value)) this.#shared.delete(key);
  }

  /** Most rows are empty, so that reading it anew would free memory. */
  get isHollow() {
    return this.#removed * 2 > this.ids.length;
  }

  /** A case that is reopened and decided five times is one piece of evidence, not five. */
  #keepLastOfCase(mark: number, row: number) {
    const other = this.#rowByCase.get(mark) ?? row;
    const [earlier, later] = this.byTime(other, row) < 0 ? [other, row] : [row, other];
    this.#rowByCase.set(mark, later);
    if (earlier !== later) this.#decided[earlier] = null;
  }

  /** One object for all equal values. */
  #share<Value, Made>(value: Value, make: (value: Value) => Made): Made {
    const key = JSON.stringify(value);
    if (!this.#shared.has(key)) this.#shared.set(key, make(value));
    return this.#shared.get(key) as Made;
  }

  #circumstancesOf({ actor = null, teams = [], reason = null, oneOff, steps = [], missedSteps = [], recalled }: Past) {
    const named = (type: string) => [...new Set(steps.flatMap((step) => (step.type === type && step.name) || []))];
    const [taken, tools] = steps.length > 0 ? [named("step"), named("tool")] : [[], []];
    const unexplained = this.#share(
      [actor, teams, oneOff, taken, tools, missedSteps, recalled],
      (): Circumstances => ({
        actor,
        teams,
        reason: null,
        oneOff: oneOff ?? false,
        trait: undefined,
        steps: taken,
        missedSteps,
        tools,
        recalled: recalled ?? [],
      }),
    );
    if (reason === null) return unexplained;
    const read = this.#reasons.get(reason) ?? {
      reason,
      oneOff: isOneOff(reason),
      trait: traitInText(this.kind, reason),
    };
    if (this.#reasons.size < REASONS_SHARED) this.#reasons.set(reason, read);
    return { ...unexplained, ...read, oneOff: oneOff || read.oneOff };
  }

  /** Every decision. */
  get rows(): Rows {
    this.#rows ??= keep(
      new Int32Array(this.ids.length).map((_, row) => row),
      (row) => this.#decided[row] !== null,
    );
    return this.#rows;
  }

  decided = (row: number) => this.#decided[row] as Action;
  about = (row: number) => this.#circumstances[row] as Circumstances;
  /** Whether the person let the agent's decision stand, whatever became of its parameters. */
  isAccepted = (row: number) => this.proposed[row]?.decision === this.decided(row).decision;
  rowOf = (id: string) => this.#rowById.get(removalMark(id));
  idOf = (row: number) => this.ids[row] as string;

  /** When a row was decided, in milliseconds. */
  timeOf = (row: number) => this.#times[row] as number;

  /** Orders rows by the time decided, then by arrival. */
  byTime = (a: number, b: number) => (this.#times[a] as number) - (this.#times[b] as number) || a - b;

  facts(row: number): Facts {
    const facts: Facts = {};
    for (const [name, column] of this.columns) {
      const value = column.get(row);
      if (value !== undefined) facts[name] = value;
    }
    return facts;
  }

  decision(row: number): Decision {
    const { actor, teams, reason, oneOff } = this.about(row);
    const [id, facts, proposed, decided] = [
      this.idOf(row),
      this.facts(row),
      this.proposed[row] ?? null,
      this.decided(row),
    ];
    return { id, facts, proposed, decided, actor, teams, reason, oneOff };
  }

  /** The names of the facts that a decision's reason speaks of. */
  mentions(row: number): readonly string[] {
    const { reason } = this.about(row);
    if (reason === null) return [];
    const mentions = this.#mentions.get(row) ?? this.#findMentions(reason, this.facts(row));
    this.#mentions.set(row, mentions);
    return mentions;
  }

  /** The same answers as `evaluate`, for a row. */
  truthOf(condition: Condition) {
    return this.columns.get(condition.fact)?.truthOf(condition) ?? (() => "unknown" as const);
  }

  #meeting(rows: Rows, condition: Condition) {
    const column = this.columns.get(condition.fact);
    if (column instanceof ChoiceColumn) return column.meeting(rows, condition);
    if (column && "value" in condition) return column.within(rows, condition.op, condition.value);
    const truth = this.truthOf(condition);
    return keep(rows, (row) => truth(row) === true);
  }

  /** The rows, of those given, on which a lesson applies. */
  select({ trigger, exceptions, scope, table }: Reach & { scope?: Scope; table?: Table }, rows = this.rows): Rows {
    const decisionOn = table && lookUp(this, table);
    let selected = decisionOn ? keep(rows, (row) => decisionOn(row) !== undefined) : rows;
    for (const condition of trigger) selected = this.#meeting(selected, condition);
    for (const exception of exceptions) {
      const truths = exception.map((condition) => this.truthOf(condition));
      selected = keep(selected, (row) => truths.some((truth) => truth(row) === false));
    }
    return !scope || scope.type === "tenant" ? selected : keep(selected, (row) => inScope(scope, this.about(row)));
  }
}
