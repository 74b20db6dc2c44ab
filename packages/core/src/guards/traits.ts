import {
  plain,
  traitAsked,
  traitInSentence,
  traitNamed,
  traitOfValues,
  vocabularyFor,
} from "@overrule/language/reading";
import type { Field, KindSpec } from "../kind/spec.ts";

/** The first of the kind's own protected words that a text holds. Chinese and Japanese have no spaces around a word. */
function declaredIn(kind: KindSpec, text: string) {
  if (kind.protected.length === 0) return undefined;
  const words = ` ${plain(text)} `;
  return kind.protected.find((term) =>
    words.includes(/[\p{sc=Han}\p{sc=Hira}\p{sc=Kana}]/u.test(term) ? plain(term) : ` ${plain(term)} `),
  );
}

/** The protected trait that a sentence speaks of, if any. */
export const traitInText = (kind: KindSpec, text: string) =>
  traitInSentence(vocabularyFor(kind.languages), text) ?? declaredIn(kind, text);

/** The protected trait that a name stands for: a fact's, a step's or a tool's. */
export const traitInName = (kind: KindSpec, name: string) =>
  traitNamed(vocabularyFor(kind.languages), name) ?? declaredIn(kind, name);

/** Cached, because it is needed for every condition of every lesson, and is slow for a fact with many choices. */
const traitsOfFacts = new WeakMap<KindSpec, WeakMap<Field, ReturnType<typeof findTraitOfFact>>>();

/** The protected trait that a fact holds, going by its name, its description, its question, or most of its choices. */
export function traitOfFact(kind: KindSpec, field: Field) {
  const known = traitsOfFacts.get(kind) ?? new WeakMap<Field, ReturnType<typeof findTraitOfFact>>();
  if (!known.has(field)) traitsOfFacts.set(kind, known.set(field, findTraitOfFact(kind, field)));
  return known.get(field);
}

/** A description this short is only another name: "Age", or "the applicant's age in years". */
const NAME_ALONE = /^(?:the )?(?:\S+ s )?\S+(?: in years)?$/;

function findTraitOfFact(kind: KindSpec, { name, title = "", description = "", choices = [], judged }: Field) {
  const vocabulary = vocabularyFor(kind.languages);
  const declared = choices.flatMap((choice) => declaredIn(kind, choice) ?? []);
  return (
    traitInName(kind, name) ??
    traitInName(kind, title) ??
    traitInText(kind, description) ??
    (NAME_ALONE.test(plain(description)) ? traitInName(kind, description) : undefined) ??
    (judged && (traitAsked(vocabulary, judged.question) ?? declaredIn(kind, judged.question))) ??
    traitOfValues(vocabulary, name, choices) ??
    (declared.length * 2 >= choices.length ? declared[0] : undefined)
  );
}
