import { namesIdentifier, namesPeople, namesPersonalKey, namesProxy } from "@overrule/language/reading";
import type { Field } from "../kind/spec.ts";

/** "E101", "Bo Chan", "bo.chan". */
const ONE_PERSON = /\d{2}|@|^\p{Lu}\p{L}*\.? \p{Lu}\p{L}|^\p{L}+\.\p{L}+$/u;
const MAX_CATEGORIES = 12;

export const isLikelyProxy = ({ name }: Field) => namesProxy(name);

/** Whether a fact names one person or one case. A key may name a thing, but never a person. */
export function isIdentifier({ name, title = "", key, type, choices = [] }: Field) {
  if (key) return [name, title].some(namesPersonalKey);
  // "customer" with the choices new and returning is a category. With names, or dozens of choices, it is an identifier.
  const saysWhich =
    choices.length > MAX_CATEGORIES || choices.filter((choice) => ONE_PERSON.test(choice)).length * 2 > choices.length;
  return type !== "boolean" && (namesIdentifier(name) || (saysWhich && namesPeople(name)));
}
