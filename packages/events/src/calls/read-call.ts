import { type Action, type Facts, MAX_NAME_LENGTH, MAX_NAMES, sameValue, TRUNCATED } from "@overrule/core";
import { fieldName, fingerprint } from "@overrule/language";
import { advisedCall, parameterName } from "./advised-call.ts";
import { Flattener, type Leaf } from "./flatten.ts";
import { markAsIds, mayBeNumericId } from "./ids.ts";
import { lookupOf } from "./lookups.ts";
import { recordsFor } from "./records.ts";
import { argumentsOf, type JsonObject } from "./results.ts";
import type { RunSoFar, ToolCall } from "./run.ts";
import { StandIns } from "./stand-ins.ts";

/** A call with its facts at the time that it was made. Only `names` and `callOf` return personal data. */
export interface CallReading {
  facts: Facts;
  proposed: Action;
  /** The tools that had been called for this record. */
  called: string[];
  /** Stable across runs that make this tool's call on the same record in the same state. */
  readonly caseId: string | undefined;
  /** People's names in the results, to redact from a reason. */
  readonly names: string[];
  /** Another call, such as the one that a person ran instead, with the same stand-ins for ids. */
  actionOf(other: ToolCall): Action;
  /** The call that an advised action stands for, with real values. Null where no call is to be made. */
  callOf(advised: Action | null): { name: string; arguments: JsonObject } | null;
}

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
 * Reads one call of an agent. Import, the check and capture all use it, so they cannot differ. Throws where the
 * call's arguments are not a JSON object.
 */
export function readCall(run: RunSoFar, call: ToolCall): CallReading {
  const own = flatArguments(call);
  const records = recordsFor(run, call.name, own.leaves);
  const standIns = new StandIns();
  const actionFrom = (name: string, leaves: Leaf[]) => ({ decision: name, ...valuesOf(leaves, standIns, "argument") });
  const proposed = actionFrom(call.name, own.leaves);
  const facts = valuesOf(records.leaves, standIns, "fact");
  if (records.isTruncated || own.isTruncated) facts[TRUNCATED] = true;

  return {
    facts,
    proposed,
    called: records.called,
    get caseId() {
      const { subjects, idArguments } = records;
      if (idArguments.length === 0) return undefined;
      // Runs on one order may choose other items or cards. Access to one application for two users is two cases.
      const [first] = subjects.keys();
      const namesCase = (leaf: Leaf) =>
        leaf === first || (!leaf.isList && (subjects.has(leaf) || fieldName(leaf.name.stem.join("_")).isAboutPerson));
      const ids = (first ? idArguments.filter(namesCase) : idArguments).map(({ values }) => values);
      // Use the stored form, so that a different time of day or note in the result does not make it a different case.
      const unpicked = (first && subjects.get(first))?.filter(({ path }) => !path.includes("selected_"));
      const record = unpicked ? valuesOf(unpicked, new StandIns(), "fact") : own.args;
      return fingerprint(JSON.stringify([call.name, ids, record]));
    },
    get names() {
      const named = [...own.leaves, ...records.leaves].filter(({ name }) => name.personal === "a name");
      const names = named.flatMap(({ values }) => values.filter((value) => typeof value === "string"));
      return [...new Set(names)].filter((name) => name.length <= MAX_NAME_LENGTH).slice(0, MAX_NAMES);
    },
    actionOf(other) {
      const { leaves } = flatArguments(other);
      const isIdInProposal = ({ path }: Leaf) => records.idArguments.some((leaf) => leaf.path === path);
      for (const leaf of leaves) if (mayBeNumericId(leaf) && isIdInProposal(leaf)) markAsIds(leaf);
      return actionFrom(other.name, leaves);
    },
    callOf: (advised) => advisedCall({ arguments: own.args, action: proposed }, advised, standIns.original),
  };
}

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
