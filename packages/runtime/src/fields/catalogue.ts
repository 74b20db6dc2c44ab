import { createHmac } from "node:crypto";
import {
  type Field,
  type FieldPart,
  type FieldRecord,
  isDataKey,
  type KindSpec,
  NO_CALL,
  traitOfFact,
} from "@overrule/core";
import { isOrdinaryKey, looksPersonal } from "@overrule/language/redact";
import { LRUCache } from "lru-cache";
import { FieldState } from "./field-state.ts";

export interface CatalogueRow {
  part: FieldPart | "tool";
  name: string;
  record: FieldRecord;
}

export const CATALOGUE_LIMITS = {
  /** The limit on stored facts and, separately, on stored arguments. */
  stored: 500,
  /** Includes fields whose values are not stored. */
  listed: 2000,
  tools: 200,
  /** Unusual names, kept as hashes until they recur. */
  hashedNames: 300,
};
/**
 * A field name that is not a dictionary word could be user data, such as a map key. It is stored
 * only after it appears in this many cases.
 */
const CASES_FOR_A_NAME = 5;
const CALLS_COUNTED = 50;

export const isHashedName = (name: string) => name.startsWith("?");

const sortsOfPaths = new LRUCache<string, "personal" | "ordinary" | "unusual">({ max: 10_000 });

/**
 * A path's first key is the name of a tool or an argument, so it is trusted. The other keys come
 * from data.
 */
function sortOf(path: string) {
  let sort = sortsOfPaths.get(path);
  if (sort) return sort;
  const keys = path.split(".").map((key) => key.replaceAll("[]", ""));
  if (isHashedName(path) || keys.some((key) => isDataKey(key) || looksPersonal(key))) sort = "personal";
  else sort = keys.slice(1).every(isOrdinaryKey) ? "ordinary" : "unusual";
  sortsOfPaths.set(path, sort);
  return sort;
}

export const fieldsOf = (spec: KindSpec, part: FieldPart) => (part === "fact" ? spec.facts : spec.parameters);

const byName = (fields: readonly Field[]) => new Map(fields.map((field) => [field.name, field]));

export const isDropped = (spec: KindSpec, part: FieldPart, name: string) =>
  !!spec.agent?.dropped?.some((field) => field.part === part && field.name === name);

/** An agent's fields and tools, while one batch of traces is added to them. It does no I/O. */
export class Catalogue {
  readonly #rows: Map<string, CatalogueRow>;
  /** The spec's fields, by name. */
  readonly #stored: Record<FieldPart, Map<string, Field>>;
  readonly #states: Record<FieldPart, Map<string, { part: FieldPart; state: FieldState; isNew: boolean }>> = {
    fact: new Map(),
    argument: new Map(),
  };
  readonly #changed = new Set<CatalogueRow>();
  readonly #acting: Set<string>;
  /** The hashed names whose rows are to be deleted. */
  readonly removed: CatalogueRow[] = [];

  constructor(
    private readonly spec: KindSpec,
    rows: readonly CatalogueRow[],
    private readonly key: string,
  ) {
    this.#rows = new Map(rows.map((row) => [`${row.part} ${row.name}`, row]));
    this.#stored = { fact: byName(spec.facts), argument: byName(spec.parameters) };
    this.#acting = new Set(spec.decisions);
  }

  hash = (text: string) => createHmac("sha256", this.key).update(`${this.spec.name}\n${text}`).digest("base64url");

  #row(part: CatalogueRow["part"], name: string) {
    const row = this.#rows.get(`${part} ${name}`) ?? { part, name, record: { counts: {}, seen: 0 } };
    this.#rows.set(`${part} ${name}`, row);
    return row;
  }

  #isListed = (part: FieldPart, path: string) => this.#stored[part].has(path) || this.#rows.has(`${part} ${path}`);

  /**
   * Adds a field once its name is known not to be personal data. Call it for the whole batch before
   * `stateOf`.
   */
  noteName(part: FieldPart, path: string, caseMark: string) {
    if (this.#isListed(part, path) || this.#rows.size >= CATALOGUE_LIMITS.listed) return;
    const sort = sortOf(path);
    if (sort === "personal") return;
    if (sort === "unusual") {
      const waiting = this.#row(part, `?${this.hash(path).slice(0, 6)}`);
      const cases = new Set(waiting.record.cases).add(caseMark);
      waiting.record.cases = [...cases];
      this.#changed.add(waiting);
      if (cases.size < CASES_FOR_A_NAME) return;
      this.#remove(waiting);
    }
    this.#changed.add(this.#row(part, path));
  }

  #remove(row: CatalogueRow) {
    this.#rows.delete(`${row.part} ${row.name}`);
    this.#changed.delete(row);
    this.removed.push(row);
  }

  /** Undefined for a field that is not listed. */
  stateOf(part: FieldPart, path: string) {
    const cached = this.#states[part].get(path);
    if (cached || isHashedName(path) || !this.#isListed(part, path)) return cached?.state;
    const field = this.#stored[part].get(path);
    const state = new FieldState(path, this.#row(part, path).record, field, this.hash);
    const isNew = state.record.seen === 0 && !field;
    this.#states[part].set(path, { part, state, isNew });
    if (!state.record.refused && isDropped(this.spec, part, path)) state.refuse("dropped");
    return state;
  }

  /** `argumentNames` is passed only for a call that has not been counted yet. */
  noteTool(name: string, isActing: boolean, argumentNames?: readonly string[]) {
    if (name === NO_CALL) return;
    const isFull = !this.#rows.has(`tool ${name}`) && this.#tools().length >= CATALOGUE_LIMITS.tools;
    if (isFull) return;
    if (isActing) this.#acting.add(name);
    if (!this.#rows.has(`tool ${name}`)) this.#changed.add(this.#row("tool", name));
    const row = this.#row("tool", name);
    if (!argumentNames || row.record.seen >= CALLS_COUNTED) return;
    row.record.seen++;
    const counts = new Map(Object.entries(row.record.counts));
    for (const argument of argumentNames) counts.set(argument, (counts.get(argument) ?? 0) + 1);
    row.record.counts = Object.fromEntries(counts);
    this.#changed.add(row);
  }

  #tools = () => [...this.#rows.values()].filter(({ part }) => part === "tool");

  /**
   * Classifies every field in the batch. Returns the new spec and the changes to make in stored
   * traces.
   */
  decide() {
    const lists = { fact: [...this.spec.facts], argument: [...this.spec.parameters] };
    const revealed: { part: FieldPart; name: string; mark: string; choice: string }[] = [];
    const refused: { part: FieldPart; name: string }[] = [];
    for (const { part, state, isNew } of [...this.#states.fact.values(), ...this.#states.argument.values()]) {
      const { name, record } = state;
      const list = lists[part];
      const index = list.findIndex((field) => field.name === name);
      const [wasRefused, before] = [record.refused, list[index]];
      const choices = state.decide();
      if (state.field && state.field !== before && traitOfFact(this.spec, state.field)) state.refuse("protected");
      if (state.field && !before && list.length >= CATALOGUE_LIMITS.stored) state.refuse("over_limit");

      if (record.refused && !wasRefused && !isNew) refused.push({ part, name });
      if (state.field) revealed.push(...choices.map((choice) => ({ part, name, ...choice })));
      const after: Field[] = state.field ? [state.field] : [];
      list.splice(before ? index : list.length, 1, ...after);
      if (state.isChanged) this.#changed.add(this.#row(part, name));
    }
    this.#evictHashedNames();
    const spec = { ...this.spec, facts: lists.fact, parameters: lists.argument, decisions: [...this.#acting] };
    if (spec.agent) spec.agent = { ...spec.agent, tools: this.#toolsOf(spec.agent.tools) };
    return { spec, revealed, refused, changed: [...this.#changed] };
  }

  #evictHashedNames() {
    const waiting = [...this.#rows.values()].filter(({ part, name }) => part !== "tool" && isHashedName(name));
    waiting.sort((a, b) => (b.record.cases?.length ?? 0) - (a.record.cases?.length ?? 0));
    for (const row of waiting.slice(CATALOGUE_LIMITS.hashedNames)) this.#remove(row);
  }

  /** Each tool with the arguments that most of its calls have. */
  #toolsOf(before: { name: string; arguments: string[] }[]) {
    const tools = new Map(before.map((tool) => [tool.name, tool]));
    for (const { name, record } of this.#tools()) {
      if (record.seen === 0 && tools.has(name)) continue;
      const usual = Object.keys(record.counts).filter((argument) => (record.counts[argument] ?? 0) * 2 > record.seen);
      tools.set(name, { name, arguments: usual.sort() });
    }
    return [...tools.values()];
  }
}
