import { type Action, type Facts, MAX_NAME_LENGTH, MAX_NAMES, sameValue, TRUNCATED } from "@overrule/core";
import { fieldName, fingerprint } from "@overrule/language";
import { advisedCall, parameterName } from "./advised-call.ts";
import { Flattener, type Leaf } from "./flatten.ts";
import { markAsIds, mayBeNumericId } from "./ids.ts";
import { lookupOf } from "./lookups.ts";
import { recordsFor } from "./records.ts";
import { argumentsOf } from "./results.ts";
import type { RunSoFar, ToolCall } from "./run.ts";
import { StandIns } from "./stand-ins.ts";

function flatArguments(call: ToolCall) {
  const args = argumentsOf(call.arguments);
  if (!args) throw new Error(`The arguments of ${JSON.stringify(call.name)} are not a JSON object.`);
  const flat = new Flattener();
  return { args, leaves: flat.add("", [args], false), isTruncated: flat.isTruncated };
}

function valuesOf(leaves: readonly Leaf[], standIns: StandIns, part: "fact" | "argument") {
  const values: Facts = {};
  for (const leaf of leaves) {
    const value = standIns.valueOf(leaf, part);
    if (value !== undefined) values[part === "fact" ? leaf.path : parameterName(leaf.path)] = value;
  }
  return values;
}

/**
 * A call with its facts at the time that it was made. Only `names` and `callOf` return personal data. It is a class
 * because V8 keeps an object literal's getters, and all that they can reach, until a full GC.
 */
class CallReading {
  readonly facts: Facts;
  readonly proposed: Action;
  /** The tools that had been called for this record. */
  readonly called: string[];
  readonly #tool: string;
  readonly #own: ReturnType<typeof flatArguments>;
  readonly #records: ReturnType<typeof recordsFor>;
  readonly #standIns = new StandIns();

  constructor(run: RunSoFar, call: ToolCall) {
    this.#tool = call.name;
    this.#own = flatArguments(call);
    this.#records = recordsFor(run, call.name, this.#own.leaves);
    this.proposed = this.#actionFrom(call.name, this.#own.leaves);
    this.facts = valuesOf(this.#records.leaves, this.#standIns, "fact");
    if (this.#records.isTruncated || this.#own.isTruncated) this.facts[TRUNCATED] = true;
    this.called = this.#records.called;
  }

  #actionFrom(name: string, leaves: Leaf[]): Action {
    return { decision: name, ...valuesOf(leaves, this.#standIns, "argument") };
  }

  /** Stable across runs that make this tool's call on the same record in the same state. */
  get caseId() {
    const { subjects, idArguments } = this.#records;
    if (idArguments.length === 0) return undefined;
    // Runs on one order may choose other items or cards. Access to one application for two users is two cases.
    const [first] = subjects.keys();
    const namesCase = (leaf: Leaf) =>
      leaf === first || (!leaf.isList && (subjects.has(leaf) || fieldName(leaf.name.stem.join("_")).isAboutPerson));
    const ids = (first ? idArguments.filter(namesCase) : idArguments).map(({ values }) => values);
    // Use the stored form, so that a different time of day or note in the result does not make it a different case.
    const unpicked = (first && subjects.get(first))?.filter(({ path }) => !path.includes("selected_"));
    const record = unpicked ? valuesOf(unpicked, new StandIns(), "fact") : this.#own.args;
    return fingerprint(JSON.stringify([this.#tool, ids, record]));
  }

  /** People's names in the results, to redact from a reason. */
  get names() {
    const named = [...this.#own.leaves, ...this.#records.leaves].filter(({ name }) => name.personal === "a name");
    const names = named.flatMap(({ values }) => values.filter((value) => typeof value === "string"));
    return [...new Set(names)].filter((name) => name.length <= MAX_NAME_LENGTH).slice(0, MAX_NAMES);
  }

  /** Another call, such as the one that a person ran instead, with the same stand-ins for ids. */
  readonly actionOf = (other: ToolCall) => {
    const { leaves } = flatArguments(other);
    const isIdInProposal = ({ path }: Leaf) => this.#records.idArguments.some((leaf) => leaf.path === path);
    for (const leaf of leaves) if (mayBeNumericId(leaf) && isIdInProposal(leaf)) markAsIds(leaf);
    return this.#actionFrom(other.name, leaves);
  };

  /** The call that an advised action stands for, with real values. Null where no call is to be made. */
  readonly callOf = (advised: Action | null) =>
    advisedCall({ arguments: this.#own.args, action: this.proposed }, advised, this.#standIns.original);
}

export type { CallReading };

/**
 * Reads one call of an agent. Import, the check and capture all use it, so they cannot differ. Throws where the
 * call's arguments are not a JSON object.
 */
export const readCall = (run: RunSoFar, call: ToolCall) => new CallReading(run, call);

/** Before any proposal: the facts of the record that the newest lookup was about, for a recall. */
export const readLookup = (run: RunSoFar) => readNewestRecord(run).situation;

/** Like `readLookup`, with the lookup that names the record. */
export function readNewestRecord(run: RunSoFar) {
  const finished = run.calls.toReversed().filter((call) => !lookupOf(call).failed);
  // A search or a calculation after a lookup does not change the record.
  const ofRecords = finished.filter((call) => lookupOf(call).keys.length > 0);
  const newestFirst = ofRecords.length > 0 ? ofRecords : finished;
  const readings = newestFirst.slice(0, MAX_LOOKUPS_TRIED).map((call) => {
    const { record, keys } = lookupOf(call);
    const args = argumentsOf(call.arguments) ?? {};
    const ids = Object.fromEntries(keys.map(({ id, stem }) => [`${stem.join("_") || record}_id`, id]));
    return readCall(run, { name: call.name, arguments: keys.length > 0 ? ids : args });
  });
  // After an invoice and then its vendor, the record is still the invoice: its facts include the vendor's.
  const [newest = readCall(run, { name: "", arguments: {} })] = readings;
  const covers = ({ facts, called }: CallReading) =>
    called.includes(newestFirst[0]?.name ?? "") &&
    // Another record of the same sort has the same fields. Stand-ins are numbered anew in each reading.
    Object.entries(newest.facts).every(
      ([name, value]) => name in facts && (/^#\d/.test(`${value}`) || sameValue(value, facts[name])),
    );
  const size = ({ facts }: CallReading) => Object.keys(facts).length;
  const widest = readings.filter(covers).reduce((a, b) => (size(b) > size(a) ? b : a), newest);
  return { situation: { facts: widest.facts, called: widest.called }, lookup: newestFirst[readings.indexOf(widest)] };
}

const MAX_LOOKUPS_TRIED = 5;
