import { singular } from "@overrule/language";
import { Flattener, type Leaf, type Picker } from "./flatten.ts";
import { idText, isIdAt, type Key, type Lookup, lookupOf } from "./lookups.ts";
import { Path } from "./paths.ts";
import { isObject } from "./results.ts";
import { CALL_LIMITS, type RunSoFar } from "./run.ts";

/**
 * Order 17 is not customer 17, so short numeric ids match only if their field names share a word.
 */
const isSameId = (a: Key, b: Key) =>
  a.id === b.id && (!/^\d{1,6}$/.test(a.id) || a.stem.length === 0 || a.stem.some((word) => b.stem.includes(word)));

const keysOf = (leaf: Leaf) =>
  leaf.values.map((value) => (value === null || value === undefined ? undefined : keyAt(leaf, value)));
const keyAt = ({ name }: Leaf, value: unknown): Key => ({ id: idText(value), stem: name.stem });

/** The words by which a field says which of several records it means: "from" in `from_account_id`. */
function role(link: readonly string[], ...known: (readonly string[])[]) {
  const words = link.filter((word) => !known.some((stem) => stem.includes(word)));
  return words.map((word) => `${word}_`).join("");
}

/** Of several items with one id, such as a payment and its refund, only what they have in common. */
function common([first, ...others]: Record<string, unknown>[]) {
  if (!first || others.length === 0) return first;
  return Object.fromEntries(
    Object.entries(first).filter(([key, value]) =>
      others.every((one) => JSON.stringify(one[key]) === JSON.stringify(value)),
    ),
  );
}

/** `item_ids` picks `order.selected_items[]` out of `order.items[]`. A single id picks a record that is no list. */
function pickerFor(idArguments: readonly Leaf[], isOwnId: (id: string) => boolean): Picker {
  return (path, items) => {
    const records = items.filter(isObject);
    if (records.length === 0) return [];
    const columns = Object.entries(records[0] as object).flatMap(([key, value]) => {
      const name = path.items.child(key)?.name;
      return name && isIdAt(name, value) ? [{ key, stem: [...name.stem, ...path.words] }] : [];
    });
    return idArguments.flatMap((argument) => {
      const wanted = keysOf(argument);
      for (const { key, stem } of columns) {
        const found = wanted.map((id) =>
          id && !isOwnId(id.id) ? records.filter((item) => isSameId(id, { id: idText(item[key]), stem })) : [],
        );
        if (found.every((matches) => matches.length === 0)) continue;
        const picked = Path.of(
          path.text.replace(/[^.]*$/, (list) => `selected_${role(argument.name.stem, stem)}${list}`),
        );
        return { path: argument.isList ? picked.items : picked, items: found.map(common), isList: argument.isList };
      }
      return [];
    });
  };
}

/**
 * The facts that belong to a call: the results whose record an id in its arguments names, then those that an id in such
 * a result names, and the shared state. Of repeated lookups the newest counts.
 */
export function recordsFor(run: RunSoFar, args: readonly Leaf[]) {
  const lookups = run.calls
    .slice(-CALL_LIMITS.calls)
    .map(lookupOf)
    .filter(({ failed }) => !failed);
  const idArguments = args.filter(({ holdsIds }) => holdsIds);
  let ownIds: readonly Key[] = [];
  const flat = new Flattener(pickerFor(idArguments, (id) => ownIds.some((key) => key.id === id)));
  flat.isTruncated = run.calls.length > CALL_LIMITS.calls;

  /** The fields that say which records the call is about. A list in a result only says which others there are. */
  const certain = [...args];
  const queues = { certain: [...idArguments], picked: [] as Leaf[], listed: [] as Leaf[] };
  const taken = new Set<string>();
  const used = new Set<Lookup>();
  let subject: { argument: Leaf; leaves: Leaf[] } | undefined;

  const isNamed = (key: Key) =>
    certain.some((leaf) => leaf.holdsIds && leaf.values.some((value) => isSameId(keyAt(leaf, value), key)));
  const isAboutAnother = ({ keys }: Lookup) =>
    keys.some((key) => {
      const sort = key.stem.join();
      const isSorted = certain.some((leaf) => leaf.holdsIds && leaf.name.stem.join() === sort);
      return isSorted && !keys.some((other) => other.stem.join() === sort && isNamed(other));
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
    ownIds = found.flatMap((lookup) => lookup?.keys ?? []);
    flat.isTruncated ||= !onlyPicked && found.some((lookup) => lookup?.isTooLarge);
    if (!onlyPicked) for (const lookup of found) if (lookup) used.add(lookup);
    const values = found.map((lookup) => lookup?.value);
    return follow(flat.add(isList ? `${name}[]` : name, values, isList, onlyPicked));
  }

  const byTool = new Map<string, Lookup[]>();
  for (const lookup of lookups) byTool.set(lookup.tool, [...(byTool.get(lookup.tool) ?? []), lookup]);

  const lookedUp = new Set(lookups.flatMap(({ keys }) => keys.map(({ id }) => id)));

  function takeLinked(link: Leaf) {
    if (!link.values.some((value) => lookedUp.has(idText(value)))) return;
    const wanted = keysOf(link);
    for (const [tool, calls] of byTool) {
      const found = wanted.map(
        (id) => id && calls.findLast((call) => call.keys.some((key) => isSameId(id, key)) && !isAboutAnother(call)),
      );
      const first = found.find(Boolean);
      if (!first || found.every((call) => !call || used.has(call))) continue;
      const stems = first.keys.map(({ stem }) => stem);
      const name = role(link.name.stem, first.record.split("_").map(singular), ...stems) + first.record;
      if (taken.has(`${tool} ${name}`)) continue;
      taken.add(`${tool} ${name}`);
      const leaves = take(name, found, link.isList);
      if (args.includes(link)) subject ??= { argument: link, leaves };
    }
  }

  function followLinks() {
    const next = () => queues.certain.shift() ?? queues.picked.shift() ?? queues.listed.shift();
    for (let link = next(); link; link = next()) takeLinked(link);
  }

  const isKnown = (term: Leaf) =>
    certain.some(({ name, values }) => name.stem.join() === term.name.stem.join() && values[0] === term.values[0]);

  followLinks();
  for (const [tool, calls] of byTool) {
    if (calls.some((call) => used.has(call))) continue;
    const candidates = calls.filter((call) => !isAboutAnother(call));
    // A lookup with no id is relevant only if all of its search terms are already known to concern
    // the call.
    const general = candidates.findLast(({ hasIdArgument, terms }) => !hasIdArgument && terms.every(isKnown));
    if (general) {
      taken.add(`${tool} ${general.record}`);
      take(general.record, [general], false);
    } else if (candidates[0] && candidates.every(({ value }) => Array.isArray(value))) {
      const items = candidates.toReversed().flatMap(({ value }) => value);
      take(candidates[0].record, [{ ...candidates[0], value: items }], false, true);
    } else for (const call of candidates) take(call.record, [call], false, true);
    followLinks();
  }
  ownIds = [];
  if (run.state !== undefined) follow(flat.add("state", [run.state], false));
  followLinks();

  const called = [...byTool].flatMap(([tool, calls]) =>
    calls.some((call) => used.has(call) || !isAboutAnother(call)) ? tool : [],
  );
  return { leaves: [...flat.leaves.values()], isTruncated: flat.isTruncated, called, subject, idArguments };
}
