import type { FieldName } from "@overrule/language";
import type { Leaf } from "./flatten.ts";

/** An id, with the words of the field that holds it. */
export interface Key {
  id: string;
  stem: readonly string[];
  /** The words that may say what sort of record it names. `order_item_id` names an item, not an order. */
  nouns: readonly string[];
}

export const idText = (value: unknown) => (typeof value === "string" ? value : String(value)).trim();

/** A stem as one string, to compare. Most have one word, and `join` is slow enough to show in a check. */
export const stemText = (stem: readonly string[]) => (stem.length === 1 ? (stem[0] as string) : stem.join());

export const keyAt = ({ stem }: FieldName, value: unknown): Key => ({
  id: idText(value),
  stem,
  nouns: stem.length > 1 ? stem.slice(-1) : stem,
});

export const keysOf = ({ name, values }: Leaf) =>
  values.map((value) => (value === null || value === undefined ? undefined : keyAt(name, value)));

export const isSmallNumber = (id: string) => /^\d{1,6}$/.test(id);

const USER_ROLE = /^(?:request[eo]r|submitter|reporter|author|assignee|owner|approver|reviewer|manager|supervisor)$/;
const USER = /^(?:user|employee|person|member)$/;

const canName = (noun: string, other: string) =>
  noun === other || (USER_ROLE.test(noun) && USER.test(other)) || (USER.test(noun) && USER_ROLE.test(other));

/** Order 17 is not customer 17, so a small number is the same id only where both fields name the same sort of record. */
export const isSameId = (a: Key, b: Key) =>
  a.id === b.id &&
  (!isSmallNumber(a.id) || a.nouns.length === 0 || a.nouns.some((noun) => b.nouns.some((one) => canName(noun, one))));

/** Whether an argument such as `slot: 4821` can be an id although its name does not say so. `seats: 2` is a count. */
export const mayBeNumericId = ({ name, path, isList, values, readings }: Leaf) =>
  !name.isMeasure &&
  readings.length > 0 &&
  readings.every((reading, index) => reading?.type === "number" && /^\d+$/.test(idText(values[index]))) &&
  (isList || !/[^su]s$/.test(path));

export const holdsChoices = ({ readings }: Leaf) => readings.some((reading) => reading?.type === "choice");

/** Reclassifies a leaf whose values turned out to name records. */
export function markAsIds(leaf: Leaf) {
  leaf.readings = leaf.readings.map((reading) => reading && { type: "id" });
  leaf.holdsIds = true;
}

/** The words by which a field says which of several records it means: "from" in `from_account_id`. */
export function role(link: readonly string[], ...known: (readonly string[])[]) {
  const words = link.filter((word) => !known.some((stem) => stem.includes(word)));
  return words.map((word) => `${word}_`).join("");
}
