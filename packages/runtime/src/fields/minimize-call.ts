import {
  type Action,
  absentAt,
  emptyLists,
  type Facts,
  type FieldPart,
  type Half,
  isAbsent,
  isEmptyList,
  isToken,
  isWithheld,
  type KindSpec,
  NO_CALL,
  OTHER,
  ranUnreviewed,
  type Scalar,
  spelledAs,
  TRUNCATED,
} from "@overrule/core";
import type { Catalogue } from "./catalogue.ts";
import type { FieldState } from "./field-state.ts";
import { type Reading, readValues } from "./read-values.ts";

/**
 * The runtime numbers its placeholders from here, so that they cannot collide with the sender's.
 */
const FIRST_PLACEHOLDER = 9000;
const LAST_PLACEHOLDER = 9999;

const argumentsOf = ({ decision: _, ...values }: Action) => values;

/**
 * An incoming trace of an agent. It first updates the catalogue, and is then reduced to what the
 * catalogue allows.
 */
export class IncomingCall {
  readonly #parts;
  readonly #caseMark: string;
  readonly #standIns = new Map<string, string>();

  constructor(
    private readonly catalogue: Catalogue,
    id: string,
    private readonly half: Half,
    private readonly isNew: boolean,
    now: Date,
  ) {
    const { [TRUNCATED]: _, ...facts } = half.facts ?? {};
    const read = (action: Action | null) => (action ? readValues(argumentsOf(action), now) : []);
    this.#parts = { facts: readValues(facts, now), proposed: read(half.proposed), decided: read(half.decided) };
    // Counts by subject where there is one: a value that recurs only in one person's cases may
    // identify them.
    this.#caseMark = catalogue.hash(half.subject ?? half.caseId ?? id).slice(0, 4);
  }

  /** Skips decided arguments that equal the proposed ones, so that they are not counted twice. */
  *#fields() {
    const { facts, proposed, decided } = this.#parts;
    for (const field of facts) yield { part: "fact" as const, isNew: this.isNew, ...field };
    // The mark of an argument that one side left out is no value of it, and would count as free text.
    for (const field of proposed)
      if (!isAbsent(this.half.proposed?.[field.path])) yield { part: "argument" as const, isNew: this.isNew, ...field };
    for (const field of decided) {
      const [before, after] = [this.half.proposed, this.half.decided].map((side) => `${side?.[field.path]}`);
      // An edit may come after its proposal was stored.
      if (before !== after && !isAbsent(this.half.decided?.[field.path]))
        yield { part: "argument" as const, isNew: true, ...field };
    }
  }

  noteNames() {
    for (const { part, path, readings } of this.#fields())
      if (readings.some(Boolean)) this.catalogue.noteName(part, path, this.#caseMark);
  }

  observe() {
    const { catalogue, half, isNew } = this;
    for (const field of this.#fields())
      catalogue.stateOf(field.part, field.path)?.observe(field.readings, this.#caseMark, field.isNew);
    for (const { type, name } of half.steps) if (type === "tool" && name) catalogue.noteTool(name, false);
    const isAsked = !ranUnreviewed(half);
    for (const side of [half.proposed, half.decided]) {
      if (!side || side.decision === NO_CALL) continue;
      const names = Object.keys(argumentsOf(side)).filter((name) => catalogue.stateOf("argument", name));
      const isCounted = side === half.proposed ? isNew : side.decision !== half.proposed?.decision;
      catalogue.noteTool(side.decision, isAsked, isCounted ? names : undefined);
    }
  }

  #standIn(sign: "#" | "~", given: unknown) {
    if (sign === "#" ? isToken(given) : isWithheld(given)) return given as string;
    const key = `${sign}${given}`;
    const standIn =
      this.#standIns.get(key) ?? sign + Math.min(LAST_PLACEHOLDER, FIRST_PLACEHOLDER + this.#standIns.size);
    this.#standIns.set(key, standIn);
    return standIn;
  }

  /**
   * An argument that is not stored becomes a placeholder, so that editing it still counts as a
   * correction.
   */
  #kept(part: FieldPart, state: FieldState, reading: Reading | null): Scalar | null {
    if (!reading) return null;
    const { type, value, given } = reading;
    const isArgument = part === "argument";
    const fits = !state.record.refused && (isArgument || state.type === (type === "placeholder" ? "choice" : type));
    if (fits && type === "id") return this.#standIn("#", given);
    if (fits && type === "placeholder") return given as string;
    if (fits && type === "choice")
      return spelledAs(state.field?.choices ?? [], String(value)) ?? OTHER + state.markOf(String(value));
    if (fits && value !== undefined) return value;
    if (isArgument) return this.#standIn("~", given);
    return !state.record.refused && state.type === "choice" ? OTHER : null;
  }

  #values(part: FieldPart, fields: ReturnType<typeof readValues>) {
    const values: Facts = {};
    for (const { path, readings } of fields) {
      const state = this.catalogue.stateOf(part, path);
      if (!state || state.record.refused === "dropped") continue;
      const kept = readings.map((reading) => this.#kept(part, state, reading));
      const isAllUnknown = kept.length > 0 && kept.every((value) => value === null);
      if (!isAllUnknown && !(part === "fact" && state.record.refused))
        values[path] = path.includes("[]") ? kept : (kept[0] as Scalar);
    }
    return values;
  }

  /** Call it after `Catalogue.decide`. */
  minimize(spec: KindSpec) {
    const { half } = this;
    const emptied = Object.keys(half.decided ?? {}).filter((name) => isEmptyList(half.decided?.[name]));
    half.facts &&= { ...emptyLists(spec.facts, half.facts), ...this.#values("fact", this.#parts.facts) };
    for (const side of ["proposed", "decided"] as const) {
      const action = half[side];
      if (action) half[side] = { ...this.#values("argument", this.#parts[side]), decision: action.decision };
    }
    // A list of objects is no field itself, so that a person emptied it would otherwise be lost.
    for (const list of emptied)
      if (half.proposed && half.decided && Object.keys(half.proposed).some((name) => name.startsWith(`${list}.`)))
        [half.proposed[list], half.decided[list]] = [absentAt(list), []];
  }
}
