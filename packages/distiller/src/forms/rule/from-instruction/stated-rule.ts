import {
  commitsStakes,
  type Draft,
  derivedName,
  draftSchema,
  isActing,
  type KindSpec,
  MAX_CONDITIONS,
  NO_CALL,
  PROPOSED_TOOL,
  validateLesson,
} from "@overrule/core";
import { createNameFinder, type NameFinder, type Phrase, phrasesOf, vocabularyFor } from "@overrule/language/reading";
import { conditionsIn } from "./conditions.ts";

const only = <Item>(items: readonly Item[]) => (new Set(items).size === 1 ? items[0] : undefined);

/** The decision or acting tool that a phrase names. "Refund", for the kind `refund`, is the decision that pays. */
function decisionIn(kind: KindSpec, phrase: Phrase, names: NameFinder) {
  const decisions = kind.decisions.filter((decision) => decision !== NO_CALL);
  const named = names.take(phrase, decisions, String, kind.agent ? "part" : "whole");
  if (kind.agent) return named;
  const namesKind = names.take(phrase, [kind.name], String, "part");
  return named ?? (namesKind && only(decisions.filter((decision) => commitsStakes(kind, decision))));
}

/** The declared step, or the agent's lookup, that a phrase asks for. */
function stepIn(kind: KindSpec, phrase: Phrase, names: NameFinder) {
  if (!phrase.isCheck) return undefined;
  const lookups = (kind.agent?.tools ?? []).filter(({ name }) => !isActing(kind, name));
  const steps: readonly { name: string }[] = kind.agent ? lookups : kind.steps;
  return names.take(phrase, steps, ({ name }) => name, "part")?.name;
}

/**
 * The rule that an instruction states, such as "never refund over 500 without a photo" or "look up the order first".
 * Every word must be accounted for by the kind's decisions, facts and steps, since a rule that left one out would be
 * broader than what was said. `corrected` has the decisions that it was said about.
 */
export function statedRule(kind: KindSpec, text: string, corrected: readonly string[] = []): Draft | undefined {
  const vocabulary = vocabularyFor(kind.languages);
  const { forbids, isOrdering, phrases } = phrasesOf(vocabulary, text) ?? { phrases: [] };
  const names = createNameFinder(vocabulary);
  const step = isOrdering ? phrases.map((phrase) => stepIn(kind, phrase, names)).find(Boolean) : undefined;
  const acts = phrases.filter(({ role }) => role === "action" || (step && role === "order"));
  const [named, another] = acts.flatMap((phrase) => decisionIn(kind, phrase, names) || []);
  // "Escalate over 500, approve the gold ones" is two rules.
  if (another) return undefined;
  const acting = kind.decisions.filter((decision) => decision !== NO_CALL);
  const decision = named ?? (step && kind.agent ? (only(corrected) ?? only(acting)) : undefined);
  const conditions = conditionsIn(kind, decision, phrases, names);
  const background = [kind.name, ...kind.facts.map(({ name }) => name.split(".").slice(0, -1).join(" "))];
  if (!conditions || !names.isAllTaken(phrases, [...background, decision ?? ""])) return undefined;
  // "Never refund", with no condition, is more likely about one case than a rule.
  if (step ? kind.agent && !decision : !decision || conditions.length === 0 || isOrdering) return undefined;

  const missed = step ? [{ fact: derivedName("called", [step]), op: "is", value: false }] : [];
  const lesson = kind.agent
    ? (step || forbids) && {
        trigger: [{ fact: PROPOSED_TOOL, op: "in", value: [decision] }, ...conditions, ...missed],
        action: { decision: NO_CALL },
      }
    : {
        trigger: conditions,
        action: { decision: step || forbids ? null : decision },
        steps: step ? [step] : [],
        avoid: { decisions: forbids && !step ? [decision] : [] },
      };
  const draft = lesson && lesson.trigger.length <= MAX_CONDITIONS ? draftSchema.safeParse(lesson).data : undefined;
  return draft && !validateLesson(kind, draft) ? draft : undefined;
}
