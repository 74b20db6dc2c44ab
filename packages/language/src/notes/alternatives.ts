import { normalize } from "../reading/normalize.ts";
import type { Vocabulary } from "../reading/vocabulary.ts";
import { clausesOf, termsOf, wholeWords } from "./stance.ts";

/** Each line has ways of doing one thing that exclude each other, with a slash between them. English only. */
const WAYS = `short(er)?|brief|concise / long(er)?|detailed|thorough
  formal(ly)? / informal(ly)?|casual(ly)?
  (approve|accept|allow|grant)s? / (reject|refuse|decline)s?|deny
  enable|(turn|switch) on / disable|(turn|switch) off
  increase|raise / decrease|reduce|lower
  (round|rounded|rounding) up / (round|rounded|rounding) down
  top|beginning / bottom
  ascending / descending
  newest|latest / oldest|earliest
  highest|most expensive / lowest|cheapest
  gross / net
  upper ?case / lower ?case / title case / sentence case
  first names? / last names?|surnames? / full names?
  mornings? / afternoons? / evenings?
  mondays? / tuesdays? / wednesdays? / thursdays? / fridays? / saturdays? / sundays?
  metric / imperial
  celsius / fahrenheit
  miles / kilomet(er|re)s|km
  euros?|eur / dollars?|usd / pounds?|gbp|sterling / yen|jpy / francs?|chf
  british / american
  dd mm / mm dd
  english / french / german / spanish / italian / portuguese / dutch / polish / russian / japanese / chinese`;

/** These are opposites only before the same word: "before delivery" and "after delivery". */
const RELATIONS = `before / after
  with|including / without|excluding`;
/** These pick different cases, so two instructions that differ in them can both be followed. */
const BOUNDS = "over|above|more than|at least / under|below|less than|at most";

const SETS = Object.entries({ way: WAYS, relation: RELATIONS, bound: BOUNDS }).flatMap(([sort, lines]) =>
  lines.split("\n").map((line) => ({
    sort,
    sides: line.split(" / ").map((side) => wholeWords(side.trim(), "g")),
  })),
);

/** The side that an instruction takes among some alternatives. */
export interface Choice {
  /** The same for choices among the same alternatives. */
  among: string;
  side: number;
  forbids: boolean;
  isBound: boolean;
}

export interface Choices {
  choices: Choice[];
  /** The terms that it demands besides. */
  frame: ReadonlySet<string>;
}

/** "Quote in euros, not dollars" chooses euros and forbids dollars, in the frame {say}. */
export function choicesOf(vocabulary: Vocabulary, text: string): Choices {
  const choices: Choice[] = [];
  const frame = new Set<string>();
  function read(part: string, forbids: boolean) {
    let rest = part;
    for (const [set, { sort, sides }] of SETS.entries())
      for (const [side, words] of sides.entries())
        rest = rest.replace(words, (phrase: string, at: number, whole: string) => {
          const after = whole.slice(at + phrase.length);
          const [object] = sort === "way" ? [] : (after.match(/^ \d+/) ?? termsOf(vocabulary, after));
          choices.push({ among: `${set} ${object}`, side, forbids, isBound: sort === "bound" });
          return ",";
        });
    return rest;
  }
  for (const { demanded, forbidden, isCondition } of clausesOf(normalize(text).replaceAll(" with no ", " without "))) {
    if (isCondition) continue;
    read(forbidden, true);
    for (const term of termsOf(vocabulary, read(demanded, false))) frame.add(term);
  }
  return { choices, frame };
}

/** The choices of `a` for which `b` takes only other sides. */
export function opposedChoices(a: Choices, b: Choices) {
  const alike = ({ choices }: Choices, to: Choice) =>
    choices.filter(({ among, forbids }) => among === to.among && forbids === to.forbids).map(({ side }) => side);
  return a.choices.filter((choice) => {
    const theirs = alike(b, choice);
    return theirs.length > 0 && !alike(a, choice).some((side) => theirs.includes(side));
  });
}
