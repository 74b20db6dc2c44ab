import {
  type Condition,
  type Draft,
  type History,
  implies,
  isNumeric,
  limitsCrossed,
  MOST_CONDITIONS,
  MOST_EXCEPTIONS,
  negate,
  type Rows,
  recordedFacts,
} from "@overrule/core";
import { inWords } from "@overrule/language";
import { reachBeyond } from "./round.ts";

/** Adds an exception for each of the kind's limits that a lesson could cross. */
export function keepWithinLimits({ kind }: History, draft: Draft) {
  for (const { when } of limitsCrossed(kind, draft)) {
    if (when.length > 0 && draft.exceptions.length < MOST_EXCEPTIONS)
      draft.exceptions.push(when.slice(0, MOST_CONDITIONS));
  }
}

const MONEY = /\b(?:amount|total|value|price|cost|sum|paid)\b/i;

/** The whole name, since “escalate to collections” is an action like any other. */
const TO_A_PERSON =
  /^(?:escalat(?:ed?|ion)|refer(?:red)?|hand ?(?:off|over))(?: to (?:an? )?(?:human|person|manager|supervisor|reviewer))?$|^(?:human|manual|needs) review$/i;

/** Where a kind names no stakes, a lesson from a correction or two is still kept near the money in them. */
function stakesFor({ kind }: History, evidence: Rows) {
  const money = recordedFacts(kind).find(
    (field) => isNumeric(field) && (field.currency || MONEY.test(inWords(field.name))),
  );
  return kind.stakes ?? (evidence.length <= 2 ? money?.name : undefined);
}

/** Keeps a lesson near the stakes in its evidence, unless it sends cases to a person: larger ones need that even more. */
export function boundStakes(history: History, draft: Draft, evidence: Rows) {
  if (TO_A_PERSON.test(inWords(draft.action.decision ?? "").replaceAll("-", " "))) return;
  const fact = stakesFor(history, evidence);
  const column = fact === undefined ? undefined : history.columns.get(fact);
  const stakes = [...evidence].flatMap((row) => column?.get(row) ?? []).map(Number);
  if (fact === undefined || stakes.length === 0) return;
  const bound: Condition = { fact, op: "atMost", value: reachBeyond(stakes.reduce((a, b) => Math.max(a, b))) };
  if (
    implies(draft.trigger, bound) ||
    draft.trigger.some((condition) => condition.fact === fact && condition.op === "atMost")
  )
    return;
  if (draft.trigger.length < MOST_CONDITIONS) draft.trigger = [...draft.trigger, bound];
  else if (draft.exceptions.length < MOST_EXCEPTIONS) draft.exceptions = [...draft.exceptions, [negate(bound)]];
  else draft.trigger = draft.trigger.with(-1, bound);
}
