import { inWords } from "@overrule/language";
import {
  type Choices,
  choicesOf,
  opposedChoices,
  type Stance,
  stanceOf,
  termsOf,
  type Vocabulary,
  vocabularyFor,
} from "@overrule/language/reading";
import { NO_CALL } from "../../agent/calls.ts";
import { describeConditions } from "../../condition/describe.ts";
import type { KindSpec } from "../../kind/spec.ts";
import { isAboutTool, toolsOfLesson } from "../../lesson/call-effect.ts";
import { describeStep } from "../../lesson/describe.ts";
import type { Draft } from "../../lesson/lesson.ts";
import { Recent } from "../../recent.ts";
import type { Note, NoteFields } from "./schema.ts";

type Terms = ReadonlySet<string>;

/** A lesson's advice as words, with the words of the cases that it is for and not for. */
interface Position extends Stance, Choices {
  when: Terms;
  whenNot: Terms;
  /** Of "send complaints to legal": what is sent, and where. */
  route?: { what: string; to: Terms };
}

const MAX_CACHED_NOTES = 5000;
const positions = /* @__PURE__ */ new WeakMap<Vocabulary, Recent<string, Position>>();

const shareAny = (a: Terms, b: Terms) => [...a].some((term) => b.has(term));
const isNumber = (term: string) => /^\d/.test(term);
const allOf = ({ demands, forbids, conditions, when }: Position) =>
  new Set([...demands, ...forbids, conditions, when].flatMap((terms) => [...terms]));

const ROUTE = /^(?:always )?(?:send|route|assign|escalate|transfer|pass) ([^,.]+) to ([^,.]+?)(?:, not [^,.]+)?\.?$/i;

function routeOf(vocabulary: Vocabulary, text: string) {
  const [, what, to] = ROUTE.exec(text) ?? [];
  return what && to ? { what: [...termsOf(vocabulary, what)].sort().join(), to: termsOf(vocabulary, to) } : undefined;
}

function positionOfNote(vocabulary: Vocabulary, { text = "", when = "", whenNot = "" }: Note) {
  const known = positions.get(vocabulary) ?? new Recent<string, Position>(MAX_CACHED_NOTES);
  positions.set(vocabulary, known);
  const key = `${text}\n${when}\n${whenNot}`;
  const position = known.get(key) ?? {
    ...stanceOf(vocabulary, text),
    ...choicesOf(vocabulary, text),
    when: termsOf(vocabulary, when),
    whenNot: termsOf(vocabulary, whenNot),
    route: routeOf(vocabulary, text),
  };
  if (!known.has(key)) known.set(key, position);
  return position;
}

/** A rule demands its decision and steps, and forbids what it avoids, refuses or decides against. */
function positionOfRule(kind: KindSpec, vocabulary: Vocabulary, lesson: Draft): Position {
  const terms = (text: string) => termsOf(vocabulary, inWords(text));
  const { decision } = lesson.action;
  const others = kind.agent ? (toolsOfLesson(lesson) ?? []) : kind.decisions;
  const replaced = decision === null ? [] : others.filter((other) => other !== decision);
  const decided = decision === null || decision === NO_CALL ? [] : [kind.agent ? decision : `${decision} ${kind.name}`];
  const { avoid: avoided, use } = lesson.guidance ?? {};
  const conditions = lesson.trigger.filter((condition) => !isAboutTool(condition));
  const when = terms(conditions.length > 0 ? describeConditions(kind, conditions) : "");
  const steps = lesson.steps.map((step) => describeStep(kind, step));
  return {
    demands: [...decided, ...steps, ...(use ? [`say ${use}`] : [])].map(terms),
    forbids: [...replaced, ...lesson.avoid.decisions, ...lesson.avoid.tools, ...(avoided ? [avoided] : [])].map(terms),
    conditions: new Set(),
    choices: [],
    frame: new Set(),
    when,
    whenNot: terms(lesson.exceptions.map((all) => describeConditions(kind, all)).join(", ")),
  };
}

/** Whether something that `asking` demands is a case of what `banning` forbids. */
function asksForBanned(asking: Position, banning: Position, needsSharedCase: (banned: Terms) => boolean) {
  return banning.forbids.some(
    (banned) =>
      banned.size > 0 &&
      asking.demands.some((demand) => {
        const isSaid = (term: string) => demand.has(term) || asking.conditions.has(term) || asking.when.has(term);
        return (
          shareAny(banned, demand) &&
          [...banned, ...banning.conditions].every(isSaid) &&
          (!needsSharedCase(banned) ||
            shareAny(banning.when, new Set([...allOf(asking)].filter((t) => !banned.has(t)))))
        );
      }),
  );
}

/** "Offer a 10% discount" and "offer a 20% discount". */
function differOnlyInNumbers(a: Position, b: Position) {
  const split = (terms: Terms, { conditions }: Position) => {
    const all = [...terms, ...conditions].sort();
    return { words: all.filter((term) => !isNumber(term)).join(), numbers: [...terms].filter(isNumber).sort().join() };
  };
  const numbered = (one: Position) =>
    one.demands.filter((terms) => [...terms].some(isNumber)).map((terms) => split(terms, one));
  const theirs = numbered(b);
  return numbered(a).some(({ words, numbers }) =>
    theirs.some((other) => words !== "" && other.words === words && other.numbers !== numbers),
  );
}

const beyond = (one: Terms, other: Terms) => [...one].filter((term) => !other.has(term)).length;

function haveOwnCases(a: Position, b: Position) {
  const casesOf = ({ conditions, when }: Position) => new Set([...conditions, ...when]);
  return beyond(casesOf(a), casesOf(b)) > 0 && beyond(casesOf(b), casesOf(a)) > 0;
}

/** "Send complaints to legal" and "send complaints to marketing". */
const routeDifferently = (a: Position, b: Position) =>
  !!a.route?.what && a.route.what === b.route?.what && !shareAny(a.route.to, b.route.to) && !haveOwnCases(a, b);

/** "Reply in French" and "reply in English", unless each is for cases of its own. */
function chooseDifferently(a: Position, b: Position) {
  const opposed = opposedChoices(a, b);
  if (opposed.length === 0 || opposed.some(({ isBound, forbids }) => isBound || forbids)) return false;
  if (haveOwnCases(a, b)) return false;
  // "French on Mondays" and "English on Fridays" choose twice, once to say when.
  const choosesOnce = new Set(opposed.map(({ among }) => among)).size === 1;
  const ownWords = beyond(a.frame, b.frame) + beyond(b.frame, a.frame);
  return choosesOnce && ownWords <= (shareAny(a.frame, b.frame) ? 1 : 0);
}

/**
 * Whether a note and another lesson tell the agent opposite things, going by their words. They do not where the "when
 * not" of one names what the other is for.
 */
export function noteContradicts(kind: KindSpec, { note }: NoteFields, other: Draft) {
  const vocabulary = vocabularyFor(kind.languages);
  const own = positionOfNote(vocabulary, note);
  const prose = other.note ?? (other.guidance?.prose ? { text: other.guidance.prose } : undefined);
  const theirs = prose ? positionOfNote(vocabulary, prose) : positionOfRule(kind, vocabulary, other);
  // One word, as in "don't answer", is forbidden only on the requests that its note is for.
  const isBareWord = (banning: Position, asking: Position) => (banned: Terms) =>
    banned.size === 1 && banning.when.size > 0 && asking.when.size > 0;
  const clash =
    asksForBanned(theirs, own, isBareWord(own, prose ? theirs : { ...theirs, when: new Set() })) ||
    asksForBanned(own, theirs, prose ? isBareWord(theirs, own) : () => theirs.when.size > 0) ||
    (!!prose && (differOnlyInNumbers(own, theirs) || chooseDifferently(own, theirs) || routeDifferently(own, theirs)));
  if (!clash) return false;
  const givesWay = (one: Position, to: Position) => {
    const said = new Set([...one.demands, ...one.forbids].flatMap((terms) => [...terms]));
    return [...one.whenNot].some((term) => !said.has(term) && allOf(to).has(term));
  };
  return !givesWay(own, theirs) && !givesWay(theirs, own);
}
