import { type Choices, choicesOf, opposedChoices } from "../notes/alternatives.ts";
import { stanceOf, termsOf } from "../notes/stance.ts";
import { normalize, UNSPACED } from "../reading/normalize.ts";
import type { Vocabulary } from "../reading/vocabulary.ts";
import { type Word, wordsOf } from "../reading/words.ts";
import { type Cue, cuesFor } from "./cue-finder.ts";
import { partsOfInstruction } from "./parts.ts";

/** One thing that an instruction demands or forbids. */
interface Claim {
  forbids: boolean;
  terms: ReadonlySet<string>;
  /** "before", in "don't refund before you check". `terms` are the words ahead of it. */
  qualifier: string;
  /** The term after "to". */
  target?: string;
}

/** What two instructions that look alike must agree on to mean the same. */
export interface Position extends Choices {
  claims: Claim[];
  numbers: string[];
  /** Capitalized words inside a sentence: "French", "Monday". */
  names: string[];
  terms: ReadonlySet<string>;
  /** Those of its terms that are in a clause such as "when you draft a reply". */
  conditions(): ReadonlySet<string>;
  /** The word after "to", which says where something goes. */
  target: Word | undefined;
}

const DESCRIBES = /^(?:that|this|it|he|she) (?!.*\b(?:must|should|to|always|never)\b)/;
/** As stems. */
const UNITS = ["minut", "hour", "dai", "week", "month", "year", "word", "sentenc"];
/** The share of what one instruction forbids that the other must demand. */
const OPPOSED_SHARE = 0.66;
/** Instructions this alike, with opposite claims only, are opposites in other words. 1 is a typical paraphrase. */
const OPPOSED_SIMILARITY = 0.9;

export function positionOf(vocabulary: Vocabulary, text: string): Position {
  const whole = normalize(text.replace(/\[[a-z -]+\]/g, " "));
  const languages = cuesFor(vocabulary, whole);
  const find = (cue: Cue, clause: string) => languages.flatMap((cues) => vocabulary.find(cues(cue), clause))[0];

  const targetIn = (part: string) => wordsOf(vocabulary, part.match(/.* (?:to|via|through) ([^,]+)$/)?.[1] ?? "")[0];

  // "You didn't add the number" demands what it negates, and "that's the gross" forbids what it affirms.
  const orders = whole.split(" , ").filter((clause) => !find("complaint", clause) && !DESCRIBES.test(clause));
  const claims = orders.flatMap((clause): Claim[] => {
    if (UNSPACED.test(clause))
      return [{ forbids: !!find("prohibition", clause), terms: termsOf(vocabulary, clause), qualifier: "" }];
    const { phrase: qualifier = "", start = clause.length } = find("qualifier", clause) ?? {};
    const head = clause.slice(0, start).trim();
    const exclusion = find("exclusion", head);
    const kept = exclusion ? head.slice(0, exclusion.start) + head.slice(exclusion.end) : head;
    const { demands, forbids } = stanceOf(vocabulary, kept);
    // In "we never …" and "prices must not …", the words before the negation are its subject.
    const isSubject = forbids.length > 0 && !find("replacement", clause);
    const negated = isSubject ? [new Set([...demands, ...forbids].flatMap((terms) => [...terms]))] : forbids;
    const target = targetIn(kept)?.form;
    return [
      ...(isSubject ? [] : demands).map((terms) => ({ forbids: !!exclusion, terms, qualifier, target })),
      ...negated.map((terms) => ({ forbids: !exclusion, terms, qualifier, target })),
    ];
  });
  const terms = termsOf(vocabulary, text);
  const words = wordsOf(vocabulary, whole);
  const figures = (text.match(/\d+(?:[.,]\d+)*/g) ?? []).map((number) => number.replace(/[.,](?=\d{3})/g, ""));
  return {
    ...choicesOf(vocabulary, orders.join(" , ")),
    claims: claims.filter(({ terms }) => terms.size > 0),
    numbers: [...figures, ...words.flatMap(({ concepts }) => concepts.filter((concept) => /^\d+$/.test(concept)))],
    names: (text.match(/(?<=\p{Ll} )\p{Lu}\p{L}+/gu) ?? []).map((name) => name.toLowerCase()),
    terms,
    conditions: () => termsOf(vocabulary, partsOfInstruction(vocabulary, text).when ?? ""),
    target: targetIn(whole),
  };
}

function forbidsWhatIsDemanded(banning: Position, asking: Position) {
  const demandsOf = ({ claims }: Position) => claims.filter(({ forbids }) => !forbids);
  // In "no pie charts, use bar charts", only "pie" is forbidden.
  const alsoDemanded = new Set(demandsOf(banning).flatMap(({ terms }) => [...terms]));
  return banning.claims.some(({ forbids, terms, qualifier, target }) => {
    const banned = forbids ? [...terms].filter((term) => !alsoDemanded.has(term)) : [];
    // "Don't send it to sales, use billing" agrees with "send it to billing".
    const isRedirected = (demand: Claim) =>
      !!target && target !== demand.target && alsoDemanded.has(demand.target ?? "");
    const isAskedFor = (demand: Claim) =>
      demand.qualifier === qualifier &&
      !isRedirected(demand) &&
      banned.filter((term) => demand.terms.has(term)).length >= OPPOSED_SHARE * banned.length;
    return banned.length > 0 && demandsOf(asking).some(isAskedFor);
  });
}

const areDisjoint = (a: readonly string[], b: readonly string[]) =>
  a.length > 0 && b.length > 0 && !a.some((one) => b.some((other) => one.startsWith(other) || other.startsWith(one)));

/** "Send complaints to legal" and "send complaints to marketing". */
function differOnlyInTarget(a: Position, b: Position) {
  if (!a.target || !b.target || a.target.concepts.some((concept) => b.target?.concepts.includes(concept))) return false;
  const ownTerms = (one: Position, other: Position) => [...one.terms].filter((term) => !other.terms.has(term)).join();
  return ownTerms(a, b) === a.target.form && ownTerms(b, a) === b.target.form;
}

/**
 * Whether two instructions differ although they look alike, as "always" and "never" do to an embedding model, or "10%"
 * and "20%", or "formal" and "casual".
 */
export function areAtOdds(a: Position, b: Position, similarity = 0) {
  if (forbidsWhatIsDemanded(a, b) || forbidsWhatIsDemanded(b, a)) return true;
  if (opposedChoices(a, b).length > 0 || differOnlyInTarget(a, b)) return true;
  const only = ({ claims }: Position, forbids: boolean) =>
    claims.length > 0 && claims.every((claim) => claim.forbids === forbids && !claim.qualifier);
  const areOpposite = (only(a, true) && only(b, false)) || (only(a, false) && only(b, true));
  if (areOpposite && similarity >= OPPOSED_SIMILARITY) return true;

  const shared = [...a.terms].filter((term) => b.terms.has(term)).length;
  const haveOneFrame = shared * 2 >= Math.max(a.terms.size, b.terms.size);
  const hasOwnNumber = (one: Position, other: Position) => one.numbers.some((n) => !other.numbers.includes(n));
  const differInNumbers = hasOwnNumber(a, b) && hasOwnNumber(b, a);
  const areBounded = [a, b].every(({ choices }) => choices.some(({ isBound }) => isBound));
  const shareUnit = UNITS.some((unit) => a.terms.has(unit) && b.terms.has(unit));
  if (differInNumbers && (areBounded || shareUnit)) return true;
  return haveOneFrame && (differInNumbers || areDisjoint(a.names, b.names));
}

/** "Never apologize when you draft a reply" and "no dates when you draft a reply". */
export function shareOnlyTheirCondition(a: Position, b: Position) {
  const conditions = new Set([...a.conditions(), ...b.conditions()]);
  const shared = [...a.terms].filter((term) => b.terms.has(term));
  // A claim's terms leave out "never", which any two bans may share.
  const isClaimed = (term: string) => !conditions.has(term) && a.claims.some(({ terms }) => terms.has(term));
  return shared.some((term) => conditions.has(term)) && !shared.some(isClaimed);
}
