import type { Mentions } from "@overrule/language/reading";
import { isActing, ranUnreviewed } from "../agent/calls.ts";
import type { Condition } from "../condition/condition.ts";
import type { Situation } from "../derived/situation.ts";
import { type Texts, type Treatment, treatmentOf } from "../edits/treatment.ts";
import { type Action, type Facts, sameAction } from "../kind/facts.ts";
import type { KindSpec } from "../kind/spec.ts";
import type { FormFields } from "../lesson/lesson.ts";
import { mentionFinder } from "../reasons/mentions.ts";
import type { Instruction } from "../trace/instruction.ts";
import { proposedAt } from "../trace/situation.ts";
import { isCorrection, type Trace } from "../trace/trace.ts";
import { Cases } from "./cases.ts";
import { type ChoiceColumn, ensureCapacity, type NumberColumn } from "./column.ts";
import { type DecisionContext, type DecisionContextFields, DecisionContextReader } from "./decision-context.ts";
import { FactStore } from "./fact-store.ts";
import { removalMark } from "./removal.ts";
import { RowIndex } from "./row-index.ts";
import { keep, type Rows } from "./rows.ts";
import { type Selecting, selectRows } from "./select.ts";
import { SharedValues } from "./shared-values.ts";

/** What a history reads of a trace. */
export type Past = Pick<Trace, "id" | "facts" | "decided"> &
  Partial<
    Pick<Trace, "caseId" | "proposed" | "decidedAt" | "receivedAt" | "notEvidence" | "instruction" | "correctedInChat">
  > &
  DecisionContextFields &
  Texts;

type Lookups = (history: History, lesson: FormFields) => ((row: number) => string | undefined) | undefined;

/** A kind's past decisions, held column by column so that a lesson can be run over a million of them. */
export class History {
  readonly ids: string[] = [];
  readonly proposed: (Action | null)[] = [];
  /** The declared facts that hold one value. `column` also gives derived ones. */
  readonly columns: Map<string, ChoiceColumn | NumberColumn>;
  /** For the rows that had a draft. */
  readonly treatments = new Map<number, Treatment>();
  /** What people told the agent in words, but for one-offs and what was ruled no evidence. None is among `rows`. */
  readonly instructions = new Map<number, Instruction>();
  /** Null where a decision was undone, called a one-off or ruled no evidence. */
  readonly #decided: (Action | null)[] = [];
  readonly #circumstances: DecisionContext[] = [];
  readonly #rowById = new RowIndex();
  readonly #cases = new Cases({
    proposed: this.proposed,
    byTime: (a, b) => this.byTime(a, b),
    repeats: (row, later) => this.#repeats(row, later),
  });
  readonly #shared = new SharedValues();
  readonly #reader: DecisionContextReader;
  readonly #mentions = new Map<number, Mentions>();
  readonly #findMentions: ReturnType<typeof mentionFinder>;
  readonly #facts: FactStore;
  #times = new Float64Array(0);
  /** The time of each proposal, or NaN where the trace has no time. */
  #proposalTimes = new Float64Array(0);
  #rows: Rows | undefined;
  #removed = 0;

  /** Use `createHistory`, which supplies the forms' lookups. */
  constructor(
    readonly kind: KindSpec,
    private readonly lookups: Lookups,
  ) {
    this.#facts = new FactStore(kind, {
      now: (row) => this.#proposalTimes[row],
      proposed: (row) => this.proposed[row],
      called: (row) => this.about(row).called,
    });
    this.columns = this.#facts.columns;
    this.#reader = new DecisionContextReader(kind, this.#shared);
    this.#findMentions = mentionFinder(kind);
  }

  /**
   * Adds a trace, or replaces what was held of it, and returns its row. A proposal that nobody decided has none, and
   * neither has a one-off or a correction that was ruled no evidence: nothing that reads a history can count them.
   * Nor does an accepted proposal that a message then corrected, since the right action is unknown.
   */
  put(trace: Past) {
    const mayBeUndone = this.#mayBeUndone(trace);
    const decided = trace.facts && (mayBeUndone ? (trace.proposed ?? null) : trace.decided);
    const mark = removalMark(trace.id);
    const row = this.#rowById.get(mark) ?? (decided || trace.instruction ? this.ids.length : undefined);
    if (row === undefined) return undefined;
    this.#rowById.set(mark, row);
    this.ids[row] = trace.id;
    this.proposed[row] = this.#shared.share(trace.proposed ?? null, (action) => action);
    this.#circumstances[row] = this.#reader.read(trace, mayBeUndone);
    const isFalseAcceptance = trace.correctedInChat && !isCorrection({ proposed: null, missedSteps: [], ...trace });
    const isExcluded = trace.notEvidence || this.about(row).oneOff || isFalseAcceptance;
    this.#decided[row] = this.#shared.share(isExcluded ? null : decided, (action) => action);
    this.#times = ensureCapacity(this.#times, row);
    this.#times[row] = trace.decidedAt ? Date.parse(trace.decidedAt) : mayBeUndone ? (proposedAt(trace) ?? 0) : 0;
    this.#proposalTimes = ensureCapacity(this.#proposalTimes, row);
    this.#proposalTimes[row] = proposedAt(trace) ?? Number.NaN;
    this.#facts.set(row, trace.facts);
    const treatment = treatmentOf(trace);
    if (treatment) this.treatments.set(row, treatment);
    else this.treatments.delete(row);
    if (trace.instruction && !isExcluded) this.instructions.set(row, trace.instruction);
    else this.instructions.delete(row);
    this.#mentions.delete(row);
    this.#rows = undefined;
    if (trace.caseId && !trace.instruction) this.#cases.put(trace.caseId, row, !!decided);
    return this.#stands(row) ? row : undefined;
  }

  /**
   * A call that can still be undone provisionally counts as accepted. Undos count at once, so otherwise the first day's
   * history would hold only undos, and would teach the agent never to make the call.
   */
  #mayBeUndone = (trace: Past) =>
    !trace.decided &&
    !!this.kind.agent &&
    !!trace.proposed &&
    isActing(this.kind, trace.proposed.decision) &&
    ranUnreviewed(trace);

  /**
   * Whether `later` duplicates `row`. Different proposals on a case count separately, but twenty runs of an agent with
   * the same outcome on one record count once.
   */
  #repeats(row: number, later: number) {
    const [own, other] = [row, later].map((one) => this.proposed[one]) as [Action, Action];
    if (!this.kind.agent) return sameAction(own, other);
    const [first, second] = [this.#decided[row], this.#decided[later]];
    if (first && first.decision === second?.decision && sameAction(own, first) === sameAction(other, second))
      return true;
    // A rejection still counts if the call was retried after a missed step, or if it later ran unreviewed.
    const [steps, laterSteps] = [row, later].map((one) => this.about(one).called?.toSorted().join());
    return sameAction(own, other) && steps === laterSteps && !this.about(later).ranUnreviewed;
  }

  /** Deletes the traces with these id hashes, and their text. Their rows stay empty, so that row numbers are stable. */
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
    this.#reader.forgetReasons();
    this.#removed += gone.size;
    this.#rowById.drop(gone);
    this.#cases.remove(gone);
    for (const row of this.ids.keys()) for (const value of heldBy(row)) unused.delete(value);
    this.#shared.forget(unused);
  }

  /** Whether most rows are deleted, so that rebuilding the history would free memory. */
  get isMostlyDeleted() {
    return this.#removed * 2 > this.ids.length;
  }

  #stands = (row: number) => this.#decided[row] !== null && !this.#cases.isReplaced(row);

  /** Every decision. */
  get rows(): Rows {
    this.#rows ??= keep(
      new Int32Array(this.ids.length).map((_, row) => row),
      this.#stands,
    );
    return this.#rows;
  }

  decided = (row: number) => this.#decided[row] as Action;
  about = (row: number) => this.#circumstances[row] as DecisionContext;
  /** Whether the person let the agent's decision stand, whatever became of its parameters. */
  isAccepted = (row: number) => this.proposed[row]?.decision === this.decided(row).decision;
  /** Whether a decision counts as evidence for or against a lesson: its reason cites no protected trait. */
  counts = (row: number) => !this.about(row).trait;

  /** The row of a trace, if it is among `rows`. */
  rowOf = (id: string) => {
    const row = this.#rowById.get(removalMark(id));
    return row !== undefined && this.#stands(row) ? row : undefined;
  };

  /** The row of a trace, if it is among `instructions`. */
  instructionRowOf = (id: string) => {
    const row = this.#rowById.get(removalMark(id));
    return row !== undefined && this.instructions.has(row) ? row : undefined;
  };

  idOf = (row: number) => this.ids[row] as string;

  /** When a row was decided, in milliseconds. */
  timeOf = (row: number) => this.#times[row] as number;

  /** Orders rows by the time decided, then by arrival. */
  byTime = (a: number, b: number) => (this.#times[a] as number) - (this.#times[b] as number) || a - b;

  /** A row's declared facts. */
  facts = (row: number): Facts => this.#facts.facts(row);

  /** Only these facts of a row, declared or derived. */
  values = (row: number, names: Iterable<string>): Facts => this.#facts.values(row, names);

  /** The column of a declared or derived fact that holds one value. Ask for it again after a `put`. */
  column = (name: string) => this.#facts.column(name);

  /** Reads any fact of a row, lists included, without building a column. */
  reader = (name: string) => this.#facts.reader(name);

  /** A row as it stood at its proposal. */
  situation = (row: number): Situation => ({
    facts: this.facts(row),
    now: this.#proposalTimes[row],
    proposed: this.proposed[row] ?? null,
    called: this.about(row).called,
  });

  /** The names of the facts that a decision's reason speaks of. */
  mentions(row: number): readonly string[] {
    return this.#mentionsOf(row)?.mentioned ?? [];
  }

  /** The names of the facts that it says are not the cause: "nothing to do with gold tier". */
  ruledOut(row: number): readonly string[] {
    return this.#mentionsOf(row)?.ruledOut ?? [];
  }

  #mentionsOf(row: number) {
    const { reason } = this.about(row);
    if (reason === null) return undefined;
    const mentions = this.#mentions.get(row) ?? this.#findMentions(reason, this.facts(row));
    this.#mentions.set(row, mentions);
    return mentions;
  }

  /** The same answers as `evaluate`, for a row. */
  truthOf(condition: Condition) {
    return this.column(condition.fact)?.truthOf(condition) ?? (() => "unknown" as const);
  }

  /** For a lesson that looks its decision up, such as a table: the decision for each row. */
  lookUp(lesson: FormFields) {
    return this.lookups(this, lesson);
  }

  /** The rows, of those given, on which a lesson applies. */
  select(lesson: Selecting, rows = this.rows): Rows {
    return selectRows(this, lesson, rows);
  }
}
