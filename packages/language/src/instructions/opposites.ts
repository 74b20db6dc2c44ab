import { stanceOf, termsOf } from "../notes/stance.ts";
import { normalize, UNSPACED } from "../reading/normalize.ts";
import type { Vocabulary } from "../reading/vocabulary.ts";
import { type Cue, cuesFor } from "./cue-finder.ts";

/** One thing that an instruction demands or forbids. */
interface Claim {
  forbids: boolean;
  terms: ReadonlySet<string>;
  /** "before", in "don't refund before you check". `terms` are the words ahead of it. */
  qualifier: string;
}

/** What two instructions that look alike must agree on to mean the same. */
export interface Position {
  claims: Claim[];
  numbers: string[];
  /** Capitalized words inside a sentence: "French", "Monday". */
  names: string[];
  terms: ReadonlySet<string>;
}

/** The share of what one instruction forbids that the other must demand. */
const OPPOSED_SHARE = 0.66;
/** Instructions this alike, with opposite claims only, are opposites in other words. 1 is a typical paraphrase. */
const OPPOSED_SIMILARITY = 0.9;

export function positionOf(vocabulary: Vocabulary, text: string): Position {
  const whole = normalize(text.replace(/\[[a-z -]+\]/g, " "));
  const languages = cuesFor(vocabulary, whole);
  const find = (cue: Cue, clause: string) => languages.flatMap((cues) => vocabulary.find(cues(cue), clause))[0];

  const claims = whole.split(" , ").flatMap((clause): Claim[] => {
    // "You didn't add the number" demands what it negates, and "you added it again" forbids what it affirms.
    if (find("complaint", clause)) return [];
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
    return [
      ...(isSubject ? [] : demands).map((terms) => ({ forbids: !!exclusion, terms, qualifier })),
      ...negated.map((terms) => ({ forbids: !exclusion, terms, qualifier })),
    ];
  });
  return {
    claims: claims.filter(({ terms }) => terms.size > 0),
    numbers: (text.match(/\d+(?:[.,]\d+)*/g) ?? []).map((number) => number.replace(/[.,](?=\d{3})/g, "")),
    names: (text.match(/(?<=\p{Ll} )\p{Lu}\p{L}+/gu) ?? []).map((name) => name.toLowerCase()),
    terms: termsOf(vocabulary, text),
  };
}

function forbidsWhatIsDemanded(banning: Position, asking: Position) {
  const demandsOf = ({ claims }: Position) => claims.filter(({ forbids }) => !forbids);
  // In "no pie charts, use bar charts", only "pie" is forbidden.
  const alsoDemanded = new Set(demandsOf(banning).flatMap(({ terms }) => [...terms]));
  return banning.claims.some(({ forbids, terms, qualifier }) => {
    const banned = forbids ? [...terms].filter((term) => !alsoDemanded.has(term)) : [];
    const isAskedFor = (demand: Claim) =>
      demand.qualifier === qualifier &&
      banned.filter((term) => demand.terms.has(term)).length >= OPPOSED_SHARE * banned.length;
    return banned.length > 0 && demandsOf(asking).some(isAskedFor);
  });
}

const areDisjoint = (a: readonly string[], b: readonly string[]) =>
  a.length > 0 && b.length > 0 && !a.some((one) => b.some((other) => one.startsWith(other) || other.startsWith(one)));

/**
 * Whether two instructions differ although they look alike, as "always" and "never" do to an embedding model, or "10%"
 * and "20%", or "in French" and "in German".
 */
export function areAtOdds(a: Position, b: Position, similarity = 0) {
  if (forbidsWhatIsDemanded(a, b) || forbidsWhatIsDemanded(b, a)) return true;
  const only = ({ claims }: Position, forbids: boolean) =>
    claims.length > 0 && claims.every((claim) => claim.forbids === forbids && !claim.qualifier);
  const areOpposite = (only(a, true) && only(b, false)) || (only(a, false) && only(b, true));
  if (areOpposite && similarity >= OPPOSED_SIMILARITY) return true;

  const shared = [...a.terms].filter((term) => b.terms.has(term)).length;
  const haveOneFrame = shared * 2 >= Math.max(a.terms.size, b.terms.size);
  const differInNumbers = a.numbers.length > 0 && b.numbers.length > 0 && !a.numbers.some((n) => b.numbers.includes(n));
  return haveOneFrame && (differInNumbers || areDisjoint(a.names, b.names));
}
