import type { Field, KindSpec } from "../kind/spec.ts";
import { inWords } from "../names.ts";

const PERSON =
  "(?:customer|client|applicant|employee|user|member|buyer|seller|guest|patient|passenger|driver|tenant|borrower|claimant|holder|owner|candidate|person|people|man|men|woman|women|lady|guy|family|couple)s?";
const THING =
  "(?:account|order|ticket|invoice|claim|item|product|device|vehicle|car|building|property|house|card|listing|post|case|loan|policy|contract|subscription|receipt|stock|asset|equipment|domain|data|file|request|debt|company|business|vendor|supplier)";
const THEY_ARE = `(?:${PERSON}|he|she|they) (?:is|are|was|s|re|seems|looks) (?:an? |too |very |quite )?`;

/** For each trait: what a fact that holds it is called, and how a sentence speaks of it. Both are read in lower case. */
const TRAITS = {
  age: {
    names: `(?<!${THING} )age(?! (?:in )?(?:days|hours|minutes|seconds)| of (?:the )?${THING})|${PERSON}age|age(?:group|band|range|years)|aged|dob|yob|\\w*birth\\w*|born|minor$|retired|senior citizen|generation$`,
    wording: `elderly|pensioners?|retirees?|senior citizens?|teenagers?|underage|millennials?|boomers?|(?:his|her|their|${PERSON}(?: s)?|old|of|over|under) age(?! of (?:the )?${THING})|aged? (?:over |under )?\\d+|(?:young(?:er)?|older) ${PERSON}|old (?:man|woman|lady|person|people)|${THEY_ARE}(?:old|young|retired|(?:over |under )?\\d+ years old)`,
  },
  "sex or gender": {
    names: "sex|\\w*gender\\w*|pronouns?|salutation|honorific",
    wording: "gender|(?:fe)?males?|wom[ae]n|transgender|non ?binary|(?:he|she) (?:is|s) a (?:man|lady|girl|boy)",
  },
  "pregnancy or family status": {
    names: "\\w*pregnan\\w*|\\w*marital\\w*|maternity|civil status|family status|familial status|spouse",
    wording:
      "pregnan(?:t|cy)|marital|(?:un)?married|divorced|widow(?:ed|er)?|single (?:mother|mum|mom|father|dad|parent)s?",
  },
  "race or ethnicity": {
    names: `race|${PERSON}race|racial|\\w*ethnic\\w*|skin (?:colou?r|tone)|caste`,
    wording: `racial|ethnic(?:ity)?|(?:his|her|their) race|skin colou?r|caucasian|hispanic|latin[oax]|african american|(?:black|white|asian|arab|african|roma|indigenous) ${PERSON}|${THEY_ARE}(?:black|white|asian|arab|african|indigenous)`,
  },
  "nationality or origin": {
    names:
      "\\w*nationalit\\w*|\\w*citizen\\w*|national origin|(?:im)?migra(?:nt|tion status)|immigration|visa status|foreign ?(?:worker|born|national)|(?:native|first) language|mother tongue",
    wording:
      "nationality|citizenship|foreigners?|foreign (?:worker|national|name|accent)s?|(?:im)?migrants?|refugees?|asylum",
  },
  religion: {
    names: "\\w*religio\\w*|(?<!good |bad )faith|creed",
    wording:
      "religio(?:n|us)|muslims?|islam(?:ic)?|christian(?:s|ity)?|catholics?|protestants?|jew(?:s|ish)?|hindus?|sikhs?|buddhists?|mormons?|atheists?|hijab|(?:his|her|their) faith|church ?goers?|(?:his|her|their|our|my|attends|goes to) (?:church|mosque|synagogue)",
  },
  "disability or health condition": {
    names: `\\w*disabilit\\w*|^(?:is |${PERSON} )?disabled$|handicap\\w*|(?:health|medical) (?:condition|status|history)|mental health|hiv|genetic\\w*`,
    wording: `disabilit(?:y|ies)|handicapped|wheelchair user|in a wheelchair|autis(?:m|tic)|hiv|mental(?:ly)? (?:ill|illness|health)|(?:disabled|blind|deaf) ${PERSON}|${THEY_ARE}(?:disabled|blind|deaf)`,
  },
  "sexual orientation": {
    names: "sexual\\w*",
    wording: "sexual orientation|gay|lesbian|(?:bi|homo|hetero)sexual|lgbt\\w*|queer|same sex",
  },
  "political or union membership": {
    names: "politic(?:s|al)|party affiliation|(?:trade|labou?r) union|union member\\w*",
    wording: "political (?:view|belief|opinion|affiliation)s?|republicans?|democrats?|(?<!credit )union members?",
  },
  "veteran status": { names: "veteran|military status", wording: "(?:military|army|war) veterans?" },
};

const whole = (pattern: string) => new RegExp(`\\b(?:${pattern})\\b`);
const PATTERNS = Object.entries(TRAITS).map(([trait, { names, wording }]) => ({
  trait,
  names: whole(names),
  wording: whole(wording),
}));

const PROXY = whole(
  "post ?code|postal|zip ?(?:code)?|(?:first|given|last|family|full) ?name|surname|neighbou?rhood|district|borough|city|town|country|language|locale|accent|school|graduation|dependents|dependants|children|height",
);
const MOST_SORTS = 12;
const IDENTIFIER = whole(
  `(?:id|uuid|guid|identifier|ssn|iban|username|login|ip)$|${PERSON}id|^(?:(?:${PERSON}|home|work|mobile) )?(?:e ?mail|phone|name|address)(?: address| number)?$|(?:${PERSON}|${THING}|passport|tracking|booking|reservation|serial) (?:number|no|nr|ref|reference)$`,
);

/** "CustomerAge", "customer-age" and "CUSTOMER_AGE" all become "customer age". */
const plain = (text: string) =>
  inWords(text.normalize("NFKD").replace(/[\p{M}\p{Cf}]/gu, ""))
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]+/gu, " ")
    .trim();

const declaredIn = (kind: KindSpec, words: string) =>
  kind.protected.find((term) => ` ${words} `.includes(` ${plain(term)} `));

/** The protected trait that a sentence speaks of, if any. */
export function traitInText(kind: KindSpec, text: string) {
  const words = plain(text);
  return PATTERNS.find(({ wording }) => wording.test(words))?.trait ?? declaredIn(kind, words);
}

/** The protected trait that a name stands for: a fact's, a step's or a tool's. */
export function traitInName(kind: KindSpec, name: string) {
  const words = plain(name);
  return PATTERNS.find(({ names }) => names.test(words))?.trait ?? traitInText(kind, name);
}

/** The protected trait that a fact holds, going by its name, its description, or most of its choices. */
export function traitOfFact(kind: KindSpec, { name, title = "", description = "", choices = [] }: Field) {
  const ofChoices = choices.flatMap((choice) => traitInText(kind, choice) ?? []);
  const described =
    traitInText(kind, description) ??
    (/^(?:the )?(?:\w+ s )?\w+(?: in years)?$/.test(plain(description)) ? traitInName(kind, description) : undefined);
  return (
    traitInName(kind, name) ??
    traitInName(kind, title) ??
    described ??
    (ofChoices.length * 2 >= choices.length ? ofChoices[0] : undefined)
  );
}

export const isLikelyProxy = ({ name }: Field) => PROXY.test(plain(name));

/** Whether a fact names one person or one case. A fact that is declared as a key names something else. */
export function isIdentifier({ name, key, type, choices = [] }: Field) {
  // "customer" with the choices new and returning is a sort of customer. With dozens, it says which.
  const namesPeople = choices.length > MOST_SORTS && new RegExp(`^${PERSON}$`).test(plain(name));
  return !key && type !== "boolean" && (namesPeople || IDENTIFIER.test(plain(name)));
}
