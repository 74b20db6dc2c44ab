import { type Field, type FieldRecord, fold, type NotStored, spelledAs } from "@overrule/core";
import type { Reading } from "./read-values.ts";

/** Thresholds for treating a string field as an enum. Keep docs/conversations.md in step. */
const CLOSED_SET = {
  /** A value is stored once it has appeared in this many cases. */
  cases: 3,
  /**
   * Recurring values must make up this share of the field's values, out of at least `fewestValues`.
   */
  coverage: 0.7,
  fewestValues: 5,
  mostChoices: 40,
  /** A field with more distinct values than this is never treated as an enum. */
  mostCandidates: 150,
};
const MAX_COUNTED = 300;
const MIN_VALUES_FOR_PERSONAL = 10;

const TYPES = ["boolean", "number", "date", "id", "choice"] as const;
type Type = (typeof TYPES)[number];

const typeOf = (field: Field) => (field.token ? "id" : field.type) as Type;
const total = (counts: Iterable<number>) => [...counts].reduce((a, b) => a + b, 0);

/** One field of an agent: the values observed so far, and which of them may be stored. */
export class FieldState {
  isChanged = false;
  /** The strings in this batch that are not choices yet, by mark (see `markOf`). */
  readonly #arrived = new Map<string, string>();
  /** The marks that stored traces may contain. */
  readonly #storedMarks: Set<string>;
  readonly #marks = new Map<string, string>();

  constructor(
    readonly name: string,
    readonly record: FieldRecord,
    /** The field in the kind's spec. Undefined while none of its values is stored. */
    public field: Field | undefined,
    private readonly hash: (text: string) => string,
  ) {
    this.#storedMarks = new Set(Object.keys(record.candidates ?? {}));
  }

  /**
   * A mark is a short keyed hash of a value. Four characters distinguish a few strings, but are too
   * few to confirm a guess.
   */
  markOf(text: string) {
    const mark = this.#marks.get(text) ?? this.hash(`${this.name}\n${fold(text)}`).slice(0, 4);
    this.#marks.set(text, mark);
    return mark;
  }

  /**
   * The most common type of its values. Once set, it changes only if another type is twice as
   * common.
   */
  get type(): Type | undefined {
    const count = (type: Type) => this.record.counts[type] ?? 0;
    const most = TYPES.reduce((a, b) => (count(b) > count(a) ? b : a));
    const current = this.field && typeOf(this.field);
    if (current) return count(most) > 2 * count(current) + 2 ? most : current;
    return count(most) > 0 ? most : undefined;
  }

  /** A resent trace is not counted again, but its strings can still become choices. */
  observe(readings: readonly (Reading | null)[], caseMark: string, isNew: boolean) {
    const { record } = this;
    if (record.refused) return;
    const isCounted = isNew && (record.seen < MAX_COUNTED || (!this.field && this.type === "choice"));
    if (isCounted) {
      record.seen++;
      for (const reading of readings) if (reading) record.counts[reading.type] = (record.counts[reading.type] ?? 0) + 1;
      this.isChanged = true;
    }
    const choices = this.field?.choices ?? [];
    if (choices.length >= CLOSED_SET.mostChoices) return;
    for (const reading of readings) {
      if (reading?.type !== "choice" || spelledAs(choices, String(reading.value))) continue;
      const mark = this.markOf(String(reading.value));
      if (!this.#arrived.has(mark)) this.#arrived.set(mark, String(reading.value));
      if (!isNew) continue;
      record.candidates ??= {};
      const candidate = record.candidates[mark] ?? { count: 0, cases: [] };
      record.candidates[mark] = candidate;
      candidate.count++;
      if (candidate.cases.length < CLOSED_SET.cases && !candidate.cases.includes(caseMark))
        candidate.cases.push(caseMark);
      this.isChanged = true;
    }
  }

  refuse(why: NotStored) {
    this.record.refused = why;
    delete this.record.candidates;
    this.field = undefined;
    this.isChanged = true;
  }

  /**
   * Classifies the field from its observations. Returns the new choices whose marks are in stored
   * traces.
   */
  decide(): { mark: string; choice: string }[] {
    const { record, type, name } = this;
    const values = total(Object.values(record.counts));
    if (values >= MIN_VALUES_FOR_PERSONAL && (record.counts.personal ?? 0) * 3 > values) this.refuse("personal_values");
    if (record.refused || !type) return [];
    if (type === "choice") return this.#decideChoices(values);
    if (!this.field || typeOf(this.field) !== type)
      this.field = { name, nested: true, ...(type === "id" ? { type: "choice", open: true, token: true } : { type }) };
    this.#forgetCandidates(() => true);
    return [];
  }

  #decideChoices(values: number) {
    const candidates = Object.entries(this.record.candidates ?? {});
    const recurring = candidates.filter(([, { cases }]) => cases.length >= CLOSED_SET.cases);
    const choices = this.field?.choices ?? [];
    if (choices.length === 0) {
      this.field = undefined;
      const covered = total(recurring.map(([, { count }]) => count));
      const isClosed = values >= CLOSED_SET.fewestValues && covered >= CLOSED_SET.coverage * values;
      const isOpen = isClosed ? false : candidates.length > CLOSED_SET.mostCandidates || values > 10 * MAX_COUNTED;
      if (isOpen || recurring.length > CLOSED_SET.mostChoices) this.refuse("open_set");
      if (this.record.refused || !isClosed) return [];
    }
    const added = recurring
      .flatMap(([mark]) => (this.#arrived.has(mark) ? { mark, choice: this.#arrived.get(mark) as string } : []))
      .slice(0, CLOSED_SET.mostChoices - choices.length);
    if (added.length > 0) {
      const all = [...choices, ...added.map(({ choice }) => choice)];
      this.field = { name: this.name, nested: true, type: "choice", open: true, choices: all };
    }
    const isCrowded = candidates.length > CLOSED_SET.mostCandidates;
    this.#forgetCandidates((mark, cases) => added.some((one) => one.mark === mark) || (isCrowded && cases === 1));
    return added.filter(({ mark }) => this.#storedMarks.has(mark));
  }

  #forgetCandidates(isGone: (mark: string, cases: number) => boolean) {
    for (const [mark, { cases }] of Object.entries(this.record.candidates ?? {})) {
      if (!isGone(mark, cases.length)) continue;
      delete this.record.candidates?.[mark];
      this.isChanged = true;
    }
  }
}
