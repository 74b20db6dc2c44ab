import type { Field } from "../kind/spec.ts";
import { PERSON, plain, THING, whole } from "./traits.ts";

const PROXY = whole(
  "post ?code|postal|zip ?(?:code)?|(?:first|given|last|family|full) ?name|surname|neighbou?rhood|district|borough|city|town|country|language|locale|accent|school|graduation|dependents|dependants|children|height",
);
const IDENTIFIER = whole(
  [
    "(?:id|uuid|guid|identifier|ssn|iban|username|login|handle|ip)$",
    `${PERSON}id`,
    `^(?:(?:${PERSON}|home|work|mobile) )?(?:e ?mail|phone|name|address)(?: address| number)?$`,
    `(?:${PERSON}|${THING}|acct|passport|tracking|booking|reservation|serial) (?:number|no|nr|ref|reference)$`,
  ].join("|"),
);
const NAMED_FOR_A_PERSON = new RegExp(`^${PERSON}$|ed (?:by|to)$`);
/** "E101", "Bo Chan", "bo.chan". */
const ONE_PERSON = /\d{2}|@|^\p{Lu}\p{L}*\.? \p{Lu}\p{L}|^\p{L}+\.\p{L}+$/u;
const SOMEONE = `(?:${PERSON}|clerk|contact|cardholder|travell?er|staff|colleague|recipient|sender|assignee|individual)`;
const KEY_TO_A_PERSON = new RegExp(
  [
    `\\b${SOMEONE}(?: ?(?:id|uuid|guid|identifier|key|code|name|number|no|nr|ref|reference|account))*$`,
    "\\b(?:e ?mail|phone|mobile|ssn|iban|passport|username|login|handle|ip|surname|(?:first|given|last|family|full) ?name)\\b",
    "ed (?:by|to)$|^name$",
  ].join("|"),
);
const MOST_SORTS = 12;

export const isLikelyProxy = ({ name }: Field) => PROXY.test(plain(name));

/** Whether a fact names one person or one case. A key may name a thing, but never a person. */
export function isIdentifier({ name, title = "", key, type, choices = [] }: Field) {
  if (key) return [name, title].some((words) => KEY_TO_A_PERSON.test(plain(words)));
  // "customer" with the choices new and returning is a sort of customer. With names, or dozens, it says which.
  const saysWhich =
    choices.length > MOST_SORTS || choices.filter((choice) => ONE_PERSON.test(choice)).length * 2 > choices.length;
  return type !== "boolean" && (IDENTIFIER.test(plain(name)) || (saysWhich && NAMED_FOR_A_PERSON.test(plain(name))));
}
