import { singular, wordsOfKey } from "@overrule/language";
import { Flattener, type Leaf } from "./flatten.ts";
import {
  holdsChoices,
  idText,
  isSameId,
  isSmallNumber,
  type Key,
  keyAt,
  keysOf,
  markAsIds,
  mayBeNumericId,
  role,
  stemText,
} from "./ids.ts";
import { type Lookup, lookupOf } from "./lookups.ts";
import { Path } from "./paths.ts";
import { pickerFor, type Selector } from "./pick-items.ts";
import { CALL_LIMITS, type RunSoFar } from "./run.ts";

function names({ name, values }: Leaf, key: Key) {
  for (const value of values) if (idText(value) === key.id) return isSameId(keyAt(name, value), key);
  return false;
}

const sortOf = ({ name }: Leaf) => stemText(name.stem);

/** The lookups show what some arguments mean: `id` in `cancel_order` is an order's, and `account: 17` is an id. */
function identify(tool: string, args: readonly Leaf[], lookups: readonly Lookup[]) {
  for (const leaf of args) {
    if (leaf.holdsIds && leaf.name.stem.length === 0) {
      const words = wordsOfKey(tool).map(singular);
      const sorts = lookups.flatMap(({ keys }) => keys.map(({ stem }) => stem));
      const fitting = sorts.filter((stem) => stem.every((word) => words.includes(word)));
      leaf.name = { ...leaf.name, stem: [...(fitting.sort((a, b) => b.length - a.length)[0] ?? [])] };
    } else if (mayBeNumericId(leaf) && lookups.some(({ keys }) => keys.some((key) => names(leaf, key))))
      markAsIds(leaf);
  }
}

/** Whether a lookup's argument has another value than a field of the same name. */
function isContradicted(term: Leaf, fields: readonly Leaf[]) {
  const same = fields.filter((leaf) => sortOf(leaf) === sortOf(term));
  const values = term.values.map(idText);
  return same.length > 0 && !same.some((leaf) => leaf.values.some((value) => values.includes(idText(value))));
}

/** Whether a lookup was for another record than the one that the call's own arguments name, even a related one. */
function isForAnother({ keys, terms, record }: Lookup, args: readonly Leaf[]) {
  const namesRecord = ({ name }: Leaf) =>
    name.isAboutPerson || /^(?:account|login)$/.test(`${name.stem}`) || `${name.stem}` === `${Path.of(record).words}`;
  if (terms.some((term) => namesRecord(term) && isContradicted(term, args))) return true;
  return keys.some(({ stem }) => {
    const ofSort = keys.filter((key) => stemText(key.stem) === stemText(stem));
    const isNamed = args.some((leaf) => ofSort.some((key) => names(leaf, key)));
    return !isNamed && args.some((leaf) => leaf.holdsIds && sortOf(leaf) === stemText(stem));
  });
}

/**
 * Collects a call's facts by following ids, like foreign keys: first the results that its arguments refer to, then the
 * results that those refer to, and the shared state. If a lookup was repeated, the newest counts.
 */
export function recordsFor(run: RunSoFar, actingTool: string, args: readonly Leaf[]) {
  const lookups = run.calls
    .slice(-CALL_LIMITS.calls)
    .map(lookupOf)
    .filter(({ failed }) => !failed);
  identify(actingTool, args, lookups);
  const ofArguments = args
    .filter((leaf) => leaf.holdsIds || holdsChoices(leaf) || mayBeNumericId(leaf))
    .map((leaf) => ({ leaf }));
  let selectors: readonly Selector[] = ofArguments;
  /** The lookups whose results are being read. */
  let taking: readonly (Lookup | undefined)[] = [];
  const flat = new Flattener(
    pickerFor(
      () => selectors,
      (id) => taking.some((lookup) => lookup?.keys.some((key) => isSameId(id, key))),
    ),
  );
  flat.isTruncated = run.calls.length > CALL_LIMITS.calls;

  /** The fields that identify the records that the call is about. A list in a result only names other records. */
  const certain = [...args];
  const queues = {
    certain: [
      ...args.filter(({ holdsIds }) => holdsIds),
      ...args.filter((leaf) => !leaf.holdsIds && holdsChoices(leaf)),
    ],
    picked: [] as Leaf[],
    listed: [] as Leaf[],
  };
  const taken = new Set<string>();
  const used = new Set<Lookup>();
  const isUsed = (lookup: Lookup) => used.has(lookup);
  /** The arguments whose records were looked up, with the facts of those records. */
  const subjects = new Map<Leaf, Leaf[]>();

  const isNamed = (key: Key) => certain.some((leaf) => (leaf.holdsIds || args.includes(leaf)) && names(leaf, key));
  const isAboutAnother = ({ keys }: Lookup) =>
    keys.some((key) => {
      const sort = stemText(key.stem);
      const isSorted = certain.some((leaf) => leaf.holdsIds && stemText(leaf.name.stem) === sort);
      return isSorted && !keys.some((other) => stemText(other.stem) === sort && isNamed(other));
    });

  function follow(leaves: Leaf[]) {
    for (const leaf of leaves) {
      const isPicked = leaf.isList && leaf.path.includes("selected_");
      if (!leaf.isList || isPicked) certain.push(leaf);
      if (leaf.holdsIds) queues[!leaf.isList ? "certain" : isPicked ? "picked" : "listed"].push(leaf);
    }
    return leaves;
  }

  function take(name: string, found: (Lookup | undefined)[], isList: boolean, onlyPicked = false) {
    taking = found;
    flat.isTruncated ||= !onlyPicked && found.some((lookup) => lookup?.isTooLarge);
    if (!onlyPicked) for (const lookup of found) if (lookup) used.add(lookup);
    const values = found.map((lookup) => lookup?.value);
    return follow(flat.add(isList ? `${name}[]` : name, values, isList, onlyPicked));
  }

  const byTool = new Map<string, Lookup[]>();
  const lookedUp = new Set<string | undefined>();
  for (const lookup of lookups) {
    if (!byTool.get(lookup.tool)?.push(lookup)) byTool.set(lookup.tool, [lookup]);
    lookedUp.add(lookup.alias);
    for (const { id } of lookup.keys) lookedUp.add(id);
  }

  function takeLinked(link: Leaf) {
    if (!link.values.some((value) => lookedUp.has(idText(value)))) return;
    const wanted = keysOf(link);
    const isFor = (id: Key, { keys, alias }: Lookup) =>
      keys.some((key) => isSameId(id, key)) || (link.holdsIds && alias === id.id && !isSmallNumber(alias));
    for (const [tool, calls] of byTool) {
      if (calls.every(isUsed)) continue;
      const found = wanted.map((id) => id && calls.findLast((call) => isFor(id, call) && !isAboutAnother(call)));
      const first = found.find(Boolean);
      if (!first || found.every((call) => !call || used.has(call))) continue;
      const stems = first.keys.map(({ stem }) => stem);
      const name = role(link.name.stem, first.record.split("_").map(singular), ...stems) + first.record;
      if (taken.has(`${tool} ${name}`)) continue;
      taken.add(`${tool} ${name}`);
      const leaves = take(name, found, link.isList);
      if (link.holdsIds && args.includes(link) && !subjects.has(link)) subjects.set(link, leaves);
    }
  }

  function followLinks() {
    const next = () => queues.certain.shift() ?? queues.picked.shift() ?? queues.listed.shift();
    for (let link = next(); link; link = next()) takeLinked(link);
  }

  // A number such as `limit: 10` is no reason to leave a lookup out, unless the call has another value for it.
  const isKnown = (term: Leaf) =>
    typeof term.values[0] === "string"
      ? certain.some((leaf) => sortOf(leaf) === sortOf(term) && leaf.values[0] === term.values[0])
      : !isContradicted(term, args);

  /** The only record of a tool that refers to the call's, such as the ticket of the user who is given access. */
  function onlyReferring(calls: readonly Lookup[]) {
    const ids = args.filter(({ holdsIds }) => holdsIds);
    const referring = calls.filter(({ mentions }) => mentions.some((key) => ids.some((leaf) => names(leaf, key))));
    const newest = referring.at(-1);
    if (!newest || referring.some(({ keys }) => keys[0]?.id !== newest.keys[0]?.id)) return undefined;
    // An argument that nothing explains may name another record of this sort, which the agent never looked up.
    const explained = [...newest.mentions, ...[...used].flatMap(({ keys }) => keys)];
    const noun = Path.of(newest.record).words.at(-1);
    const mayNameOne = (leaf: Leaf) => leaf.holdsIds || leaf.name.stem.at(-1) === noun;
    return args.some((leaf) => mayNameOne(leaf) && !explained.some((key) => names(leaf, key))) ? undefined : newest;
  }

  /** An id in a result, such as a booking's `rate_plan_id`, picks from a list that no id of the call leads to. */
  const ofResults = () =>
    certain
      .filter((leaf) => leaf.holdsIds && !leaf.isList && !args.includes(leaf) && !leaf.name.personal)
      .filter((leaf) => !args.some((argument) => names(argument, keyAt(leaf.name, leaf.values[0]))))
      .map((leaf) => ({ leaf, source: Path.of(leaf.path).root.words.filter((word) => word !== "selected") }));

  followLinks();
  for (const [tool, calls] of byTool) {
    if (calls.some(isUsed)) continue;
    const candidates = calls.filter((call) => !isAboutAnother(call));
    if (candidates.length === 0) continue;
    // With no id to go by, a lookup belongs if it asked for nothing but what the call is known to be about.
    const general =
      candidates.findLast(({ hasIdArgument, terms }) => !hasIdArgument && terms.every(isKnown)) ??
      onlyReferring(candidates);
    selectors = [...ofArguments, ...ofResults()];
    if (general) {
      taken.add(`${tool} ${general.record}`);
      take(general.record, [general], false);
    } else if (candidates[0] && candidates.every(({ value }) => Array.isArray(value))) {
      const items = candidates.toReversed().flatMap(({ value }) => value);
      take(candidates[0].record, [{ ...candidates[0], value: items }], false, true);
    } else for (const call of candidates) take(call.record, [call], false, true);
    selectors = ofArguments;
    followLinks();
  }
  taking = [];
  if (run.state !== undefined) follow(flat.add("state", [run.state], false));
  followLinks();

  const called = [...byTool.keys()].filter((tool) =>
    byTool
      .get(tool)
      ?.some((call) => !call.isUnsuccessful && (used.has(call) || !isAboutAnother(call)) && !isForAnother(call, args)),
  );
  const idArguments = args.filter(({ holdsIds }) => holdsIds);
  return { leaves: [...flat.leaves.values()], isTruncated: flat.isTruncated, called, subjects, idArguments };
}
