import { readFieldValue } from "@overrule/core";
import type { Leaf, Picker } from "./flatten.ts";
import { holdsChoices, idText, isSameId, isSmallNumber, type Key, keysOf, markAsIds, role } from "./ids.ts";
import { Path } from "./paths.ts";
import { isObject, type JsonObject } from "./results.ts";

/** A field whose values may name items of a list. `source` holds the words of its record, where it is no argument. */
export interface Selector {
  leaf: Leaf;
  source?: readonly string[];
}

interface Column extends Omit<Key, "id"> {
  key: string;
  holdsIds: boolean;
  /** It holds each item's own id, not that of another record. */
  isOwn: boolean;
}

/** Of several items with one id, such as a payment and its refund, only what they have in common. */
function common([first, ...others]: JsonObject[]) {
  if (!first || others.length === 0) return first;
  return Object.fromEntries(
    Object.entries(first).filter(([key, value]) =>
      others.every((one) => JSON.stringify(one[key]) === JSON.stringify(value)),
    ),
  );
}

const GENERIC_LIST = /^(?:result|item|data|entry|row|value|node)$/;

/** The columns that can identify an item, with its own id first. */
function columnsOf(path: Path, first: JsonObject) {
  const listWords = GENERIC_LIST.test(path.words.join()) ? [...path.root.words, ...path.words] : path.words;
  const columns: Column[] = [];
  for (const key of Object.keys(first)) {
    const value = first[key];
    const name = typeof value === "object" && value ? undefined : path.items.child(key)?.name;
    if (!name) continue;
    const holdsIds = name.isId || readFieldValue(name, value)?.type === "id";
    const isOwn = holdsIds && name.stem.every((word) => listWords.includes(word));
    columns.push({ key, holdsIds, isOwn, stem: [...name.stem, ...listWords], nouns: name.stem.slice(-1) });
  }
  const own = columns.find(({ isOwn }) => isOwn) ?? columns.find(({ holdsIds }) => holdsIds);
  if (own) own.nouns = [...own.nouns, ...listWords];
  const rank = ({ isOwn, holdsIds }: Column) => +isOwn + +holdsIds;
  return { listWords, columns: columns.sort((a, b) => rank(b) - rank(a)) };
}

/** The selectors that have a value in some item. Most lists have none, so this is one pass that allocates little. */
function presentIn(records: readonly JsonObject[], selectors: readonly Selector[]) {
  const isHeld = new Map<unknown, boolean>();
  const spellings = (value: unknown) => [value, idText(value), Number(value)];
  for (const { leaf } of selectors)
    for (const value of leaf.values) for (const one of spellings(value)) isHeld.set(one, false);
  for (const record of records) for (const key in record) if (isHeld.has(record[key])) isHeld.set(record[key], true);
  return selectors.filter(({ leaf }) => leaf.values.some((value) => spellings(value).some((one) => isHeld.get(one))));
}

function canSelect({ leaf, source }: Selector, id: Key, column: Column, listWords: readonly string[]) {
  if (source && !column.isOwn) return false;
  if (column.holdsIds) return isSameId(id, { id: id.id, stem: column.stem, nouns: column.nouns });
  // Not every code shows that it is an id: "NO6JO3" does, and "UHDAHF" does not.
  if (leaf.holdsIds) return !isSmallNumber(id.id);
  // `seat: "12A"` names one of `seats`.
  return holdsChoices(leaf) && id.nouns.some((noun) => listWords.includes(noun));
}

/**
 * `item_ids` picks `order.selected_items[]` out of `order.items[]`. A single id picks a record that is no list. The id
 * that the whole result was looked up by picks nothing.
 */
export function pickerFor(selectors: () => readonly Selector[], isLookupKey: (id: Key) => boolean): Picker {
  return (path, items) => {
    const records = items.filter(isObject);
    if (!records[0]) return [];
    const present = presentIn(records, selectors());
    if (present.length === 0) return [];

    const { listWords, columns } = columnsOf(path, records[0]);
    const picks = new Map<Path, { found: JsonObject[][]; isOwn: boolean; isList: boolean }>();
    for (const selector of present) {
      const { leaf, source = [] } = selector;
      const wanted = keysOf(leaf).map((id) => (id && !isLookupKey(id) ? id : undefined));
      for (const column of columns) {
        const found = wanted.map((id) =>
          id && canSelect(selector, id, column, listWords)
            ? records.filter((item) => idText(item[column.key]) === id.id)
            : [],
        );
        if (found.every((matches) => matches.length === 0)) continue;
        if (!leaf.holdsIds && !holdsChoices(leaf)) markAsIds(leaf);
        const prefix = `selected_${role([...new Set([...source, ...leaf.name.stem])], column.stem)}`;
        const listAt = path.text.lastIndexOf(".") + 1;
        const picked = Path.of(path.text.slice(0, listAt) + prefix + path.text.slice(listAt));
        const place = leaf.isList ? picked.items : picked;
        // Where two arguments pick from one list, an item's own id decides, or else the item must fit both.
        const before = picks.get(place);
        if (!before || (column.isOwn && !before.isOwn))
          picks.set(place, { found, isOwn: column.isOwn, isList: leaf.isList });
        else if (!before.isOwn && before.found.length === found.length)
          before.found = before.found.map((matches, index) => matches.filter((item) => found[index]?.includes(item)));
        break;
      }
    }
    return [...picks].map(([place, { found, isList }]) => ({ path: place, items: found.map(common), isList }));
  };
}
