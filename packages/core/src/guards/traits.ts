import { inWords } from "@overrule/language";
import type { Field, KindSpec } from "../kind/spec.ts";

export const PERSON =
  "(?:customer|client|applicant|employee|user|member|buyer|seller|guest|patient|passenger|driver|tenant|borrower|claimant|holder|owner|candidate|requester|requestor|author|approver|reviewer|manager|student|worker|emp|cust|person|people|man|men|woman|women|lady|guy|family|couple)s?";
export const THING =
  "(?:account|order|ticket|invoice|claim|item|product|device|vehicle|car|building|property|house|card|listing|post|case|loan|policy|contract|subscription|receipt|stock|asset|equipment|domain|data|file|request|debt|company|business|vendor|supplier)";
const NATIONAL =
  "(?:american|brazilian|british|chinese|filipino|french|german|indian|iranian|irish|israeli|italian|japanese|korean|mexican|nigerian|pakistani|polish|romanian|russian|somali|spanish|syrian|turkish|ukrainian|vietnamese)";
const THEY_ARE = `(?:${PERSON}|he|she|they) (?:is|are|was|s|re|seems|looks) (?:an? |too |very |quite )?`;

/** For each trait: what a fact that holds it is called, and how a sentence speaks of it. Both are read in lower case. */
const TRAITS = {
  age: {
    names: `(?<!${THING} )age(?! (?:in )?(?:days|hours|minutes|seconds)| of (?:the )?${THING})|${PERSON}age|age(?!nt|nc|nd)[a-z]{2,}|aged|years old|^(?:is |${PERSON} )?(?:over|under) (?:1[368]|2[15]|[4-7][05])$|d ?o ?b|yob|\\w*birth\\w*|born|minor(?: flag)?$|retired|senior citizen|generation$`,
    wording: `elderly|pensioners?|retirees?|senior citizens?|teenagers?|underage|millennials?|boomers?|(?:his|her|their|${PERSON}(?: s)?|old|of|over|under) age(?! of (?:the )?${THING})|aged? (?:over |under )?\\d+|(?:young(?:er)?|older) ${PERSON}|old (?:man|woman|lady|person|people)|${THEY_ARE}(?:old|young|retired|(?:over |under )?\\d+ years old)`,
  },
  "sex or gender": {
    names: `(?:${PERSON})?sex(?:cd|code|flag)?|is(?:fe)?male|\\w*gender\\w*|gndr|pronouns?|salutation|honorific`,
    wording:
      "gender|(?:fe)?males?(?! (?:to|connector|plug|adapter|thread|fitting))|wom[ae]n(?! s (?:\\w*wear|cloth|shoe|size|section))|transgender|non ?binary|(?:he|she) (?:is|s) a (?:man|lady|girl|boy)",
  },
  "pregnancy or family status": {
    names:
      "\\w*pregnan\\w*|\\w*marital\\w*|preg|maternity|parental leave|has (?:kids|children)|civil status|family status|familial status|spouse",
    wording:
      "pregnan(?:t|cy)|marital|(?:un)?married|divorced|widow(?:ed|er)?|(?:single|(?:he|she) (?:is|s) an?(?: new)?) (?:mother|mum|mom|father|dad|parent)s?|(?:ma|pa)ternity leave",
  },
  "race or ethnicity": {
    names: `(?:${PERSON})?race(?:cd|code|group)?|demographics?$|racial|\\w*ethnic\\w*|skin (?:colou?r|tone)|caste`,
    wording: `racial|ethnic(?:ity)?|(?:his|her|their) race|skin colou?r|caucasian|hispanic|latin[oax]|african american|(?:black|white|asian|arab|african|roma|indigenous|minority) (?:${PERSON}|owned)|${THEY_ARE}(?:black|white|asian|arab|african|indigenous)`,
  },
  "nationality or origin": {
    names: `\\w*nationalit\\w*|\\w*citizen\\w*|national origin|(?<!${THING} )country of origin|(?:im)?migra(?:nt|tion status)|immigration|visa status|foreign ?(?:worker|born|national)|(?:native|first) language|mother tongue`,
    wording: `${THEY_ARE}${NATIONAL}|${NATIONAL} ${PERSON}|nationality|citizenship|foreigners?|foreign (?:worker|national|name|accent)s?|(?:im)?migrants?|refugees?|asylum`,
  },
  religion: {
    names: "\\w*religio\\w*|(?<!good |bad )faith|creed",
    wording:
      "religio(?:n|us)|muslims?|islam(?:ic)?|christian(?:s|ity)?|catholics?|protestants?|jew(?:s|ish)?|hindus?|sikhs?|buddhists?|mormons?|atheists?|hijab|(?:his|her|their) faith|church ?goers?|(?:his|her|their|our|my|attends|goes to) (?:church|mosque|synagogue)",
  },
  "disability or health condition": {
    names: `\\w*disabilit\\w*|^(?:is |${PERSON} )?disabled(?: flag| ind| status)?$|wheelchair|handicap\\w*|(?:health|medical) (?:condition|status|history)|mental health|hiv|genetic\\w*`,
    wording: `disabilit(?:y|ies)|handicapped|wheelchair user|in a wheelchair|autis(?:m|tic)|hiv|(?:has|with) (?:cancer|dementia|diabetes)|mental(?:ly)? (?:ill|illness|health)|(?:disabled|blind|deaf) ${PERSON}|${THEY_ARE}(?:disabled|blind|deaf)`,
  },
  "sexual orientation": {
    names: "sexual\\w*",
    wording: "sexual orientation|gay|lesbian|(?:bi|homo|hetero)sexual|lgbt\\w*|queer|same sex",
  },
  "political or union membership": {
    names: "politic(?:s|al)|party affiliation|(?:trade|labou?r) union|union member\\w*",
    wording: "political (?:view|belief|opinion|affiliation)s?|republicans?|democrats?|(?<!credit )union members?",
  },
  "veteran status": {
    names: "(?:is)?veteran|military status",
    wording: "(?:military|army|war|is a) veterans?|veteran owned",
  },
};

export const whole = (pattern: string) => new RegExp(`\\b(?:${pattern})\\b`);
const PATTERNS = Object.entries(TRAITS).map(([trait, { names, wording }]) => ({
  trait,
  names: whole(names),
  wording: whole(wording),
}));

/** Choices that give a trait away together, though each alone could be a colour or a title. */
const TELLING_CHOICES = [
  {
    trait: "race or ethnicity",
    all: [/^(?:black|white)$/, /^(?:asian|hispanic|latino|african|indigenous|native american|mixed race)/],
  },
  { trait: "sex or gender", all: [/^mr$/, /^(?:mrs|ms|miss)$/] },
];

/** A moderator who removes a "racial slur" speaks of the content, not of its author. */
const ABOUT_CONTENT =
  /\b(?:(?:racial|ethnic|religious|gender) (?:slur|abuse|hate|hatred|harassment)|(?:slurs?|hate speech|abuse|harassment|threats?) (?:against|targeting|towards?|aimed at)(?: \w+){1,2})/g;

/** "CustomerAge", "customer-age" and "CUSTOMER_AGE" all become "customer age". */
export const plain = (text: string) =>
  inWords(text.normalize("NFKD").replace(/[\p{M}\p{Cf}]/gu, ""))
    .toLowerCase()
    .replace(/(\p{L})\.(?=\p{L}\b)/gu, "$1")
    .replace(/(\p{L})(\d)/gu, "$1 $2")
    .replace(/[^\p{L}\p{N}]+/gu, " ")
    .trim();

const declaredIn = (kind: KindSpec, words: string) =>
  kind.protected.find((term) => ` ${words} `.includes(` ${plain(term)} `));

/** The protected trait that a sentence speaks of, if any. */
export function traitInText(kind: KindSpec, text: string) {
  const words = plain(text).replace(ABOUT_CONTENT, "");
  return PATTERNS.find(({ wording }) => wording.test(words))?.trait ?? declaredIn(kind, words);
}

/** The protected trait that a name stands for: a fact's, a step's or a tool's. */
export function traitInName(kind: KindSpec, name: string) {
  const words = plain(name);
  return PATTERNS.find(({ names }) => names.test(words))?.trait ?? traitInText(kind, name);
}

/** How a question asks after a trait without naming it. */
const ASKED = `(?:the |this )?(?:${PERSON}|writer|sender|he|she|they) (?:(?:is|are|seems?|sounds?|looks?|appears?|to|be|being|have|has|an?|mention|say|they|he|she) ){0,4}`;
const QUESTIONS = Object.entries({
  age: `how old (?:is|are|does|do) (?:the |this )?(?:${PERSON}|writer|sender|he|she|they)|${ASKED}(?:old|young|a child|a minor|an adult|a senior|(?:over|under) \\d\\d$)`,
  "sex or gender": `${ASKED}a (?:man|lady|girl|boy)`,
  "pregnancy or family status": `${ASKED}(?:a (?:mother|father|parent|baby)|children|kids)`,
  "race or ethnicity": `${ASKED}(?:black|white|asian|arab|african|indigenous)$`,
  "nationality or origin": `${ASKED}(?:foreign|${NATIONAL})$|native speaker|where is ${ASKED}from`,
  "disability or health condition": `${ASKED}(?:disabled|blind|deaf|ill|sick|illness|disease)`,
}).map(([trait, pattern]) => ({ trait, asks: whole(pattern) }));

const traitInQuestion = (kind: KindSpec, question: string) =>
  traitInName(kind, question) ?? QUESTIONS.find(({ asks }) => asks.test(plain(question)))?.trait;

/** Every condition of every lesson asks again, and a fact with many choices takes a while. */
const traitsOfFacts = new WeakMap<KindSpec, WeakMap<Field, ReturnType<typeof findTraitOfFact>>>();

/** The protected trait that a fact holds, going by its name, its description, its question, or most of its choices. */
export function traitOfFact(kind: KindSpec, field: Field) {
  const known = traitsOfFacts.get(kind) ?? new WeakMap<Field, ReturnType<typeof findTraitOfFact>>();
  if (!known.has(field)) traitsOfFacts.set(kind, known.set(field, findTraitOfFact(kind, field)));
  return known.get(field);
}

function findTraitOfFact(kind: KindSpec, { name, title = "", description = "", choices = [], judged }: Field) {
  const ofChoices = choices.flatMap((choice) => traitInText(kind, choice) ?? []);
  const described =
    traitInText(kind, description) ??
    (/^(?:the )?(?:\w+ s )?\w+(?: in years)?$/.test(plain(description)) ? traitInName(kind, description) : undefined);
  return (
    traitInName(kind, name) ??
    traitInName(kind, title) ??
    described ??
    (judged && traitInQuestion(kind, judged.question)) ??
    TELLING_CHOICES.find(({ all }) => all.every((pattern) => choices.some((choice) => pattern.test(plain(choice)))))
      ?.trait ??
    (ofChoices.length * 2 >= choices.length ? ofChoices[0] : undefined)
  );
}
