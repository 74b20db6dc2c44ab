import { z } from "zod";
import { conditionKey, conditionsOf } from "../condition/condition.ts";
import type { History } from "../history/history.ts";
import { keep, type Rows } from "../history/rows.ts";
import { grouped } from "../history/tally.ts";
import type { Version } from "../lesson/lesson.ts";
import { factsShared } from "../lesson/lesson.ts";
import { follow } from "../lesson/resolve.ts";
import { type Scalar, sameValue } from "../names.ts";
import { priceOf } from "../replay/price.ts";
import { surprise } from "../replay/significance.ts";
import { rulesOf } from "../review/same-advice.ts";
import { goesAgainst, type Habit } from "./habit.ts";

export const MIN_CHANGES = 5;
const USUALLY = 0.75;
const NEARLY_ALWAYS = 0.85;
/** The significance margin in bits, added to the description length of the conditions and of the choice of person. */
const MARGIN_BITS = 7;

export const contrastSchema = z.object({
  /** How often the person made the change, of how often they could have. */
  made: z.int(),
  of: z.int(),
  /** How many other people decided like cases, and how often they left the proposal alone. */
  others: z.int(),
  leftAlone: z.int(),
});
export type Contrast = z.infer<typeof contrastSchema>;

/** The earliest decision with a person's steps recorded. For earlier ones, such as imports, the steps are unknown. */
function firstWithSteps(history: History) {
  const hasSteps = (row: number) => history.about(row).steps.length + history.about(row).missedSteps.length > 0;
  const rows = keep(history.rows, hasSteps);
  return rows.length > 0 ? rows.reduce((first, row) => (history.byTime(row, first) < 0 ? row : first)) : undefined;
}

/** What a known person did where they could have made the change. Undefined where the row shows nothing about it. */
export function reactionTo(history: History, habit: Pick<Habit, "action" | "steps">) {
  const rules = rulesOf(habit);
  const names = factsShared(habit.action);
  const since = habit.steps.length > 0 ? firstWithSteps(history) : undefined;
  return (row: number): "made" | "left" | "other" | undefined => {
    const { actor, steps, missedSteps } = history.about(row);
    const [proposed, decided] = [history.proposed[row], history.decided(row)];
    if (actor === null || !history.counts(row) || !proposed) return undefined;
    if (since !== undefined && history.byTime(row, since) < 0) return undefined;
    const tookSteps = habit.steps.every((step) => steps.includes(step) || missedSteps.includes(step));
    if (rules.length === 0) return tookSteps ? "made" : "left";
    if (habit.action.decision === null && !history.isAccepted(row)) return undefined;
    const wanted = follow(habit.action, proposed, history.values(row, names)) ?? proposed;
    if (rules.every(([name]) => sameValue(wanted[name], proposed[name]))) return undefined;
    if (tookSteps && rules.every(([name]) => sameValue(decided[name], wanted[name]))) return "made";
    return rules.every(([name]) => sameValue(decided[name] ?? proposed[name], proposed[name])) ? "left" : "other";
  };
}

/** For each fact, a test of whether a row's value is within the range, or among the choices, seen in `rows`. */
function spansOf(history: History, rows: Rows) {
  return history.kind.facts.flatMap(({ name, type }) => {
    const column = history.columns.get(name);
    if (!column) return [];
    const seen = new Set<Scalar | undefined>(Array.from(rows, (row) => column.get(row)));
    const ordered = type === "choice" || type === "boolean" ? [] : [...seen].filter((value) => value !== undefined);
    ordered.sort((a, b) => (a < b ? -1 : 1));
    const [least, most] = [ordered[0], ordered.at(-1)];
    if (least === undefined || most === undefined) return (row: number) => seen.has(column.get(row));
    return (row: number) => {
      const value = column.get(row);
      return value === undefined ? seen.has(value) : value >= least && value <= most;
    };
  });
}

/** The conditions that count towards description length. Precautions do not: a bound on the stakes, or a limit. */
function searchedFor({ kind }: History, habit: Habit) {
  const limits = new Set(kind.limits.flatMap(({ when }) => when.map(conditionKey)));
  const exceptions = habit.exceptions.map((one) => one.filter((condition) => !limits.has(conditionKey(condition))));
  const trigger = habit.trigger.filter(({ fact, op }) => fact !== kind.stakes || op !== "atMost");
  return conditionsOf({ trigger, exceptions });
}

const keepsChanging = ({ alone, changed }: { alone: number; changed: number }) => changed >= 3 && changed * 2 >= alone;

/**
 * Tests whether one person keeps making a change that others do not make on similar cases. It excludes the person's
 * `spent` rows, and cases where an `active` lesson says otherwise, since reviewers must see that disagreement.
 */
export function contrastOf(
  history: History,
  person: string,
  habit: Habit,
  active: readonly Version[],
  spent: ReadonlySet<number> = new Set(),
) {
  const reaction = reactionTo(history, habit);
  const actorOf = (row: number) => history.about(row).actor;
  const reached = history.select(habit);
  const matching = keep(reached, (row) => reaction(row) !== undefined);
  const ruled = new Set(
    active.flatMap((lesson) => (goesAgainst(habit, lesson) ? [...history.select(lesson, matching)] : [])),
  );
  const own = keep(matching, (row) => actorOf(row) === person && !ruled.has(row) && !spent.has(row));
  const evidence = keep(own, (row) => reaction(row) === "made");
  if (evidence.length < Math.max(MIN_CHANGES, USUALLY * own.length)) return undefined;

  // Compare similar cases only. If all large cases go to one manager, the others' small cases are no control group.
  const theirSpans = spansOf(history, evidence);
  const isLike = (row: number) => theirSpans.every((spans) => spans(row));
  const like = keep(matching, (row) => actorOf(row) !== person && !ruled.has(row) && isLike(row));
  const left = keep(like, (row) => reaction(row) === "left");
  if (left.length < NEARLY_ALWAYS * like.length) return undefined;
  if (spansOf(history, left).some((spans) => keep(evidence, spans).length * 2 < evidence.length)) return undefined;

  const byPerson = [...grouped(like, actorOf).values()].map((rows) => {
    const alone = rows.filter((row) => reaction(row) === "left").length;
    return { alone, changed: rows.length - alone };
  });
  if (byPerson.some(keepsChanging)) return undefined;
  const { decision } = habit.action;
  const isOpposed = (rows: number[]) => {
    const changed = rows.filter((row) => !history.isAccepted(row)).length;
    return keepsChanging({ changed, alone: rows.length - changed });
  };
  // Where the agent itself proposed this decision, someone else may keep changing it back.
  const proposing = keep(
    reached,
    (row) => history.proposed[row]?.decision === decision && ![null, person].includes(actorOf(row)) && isLike(row),
  );
  if ([...grouped(proposing, actorOf).values()].some(isOpposed)) return undefined;
  // If one person differs from just one other on the decision, neither is the team's norm. That is a disagreement.
  const witnesses = byPerson.filter(({ alone, changed }) => alone >= 2 && alone > 2 * changed).length;
  if (witnesses < (decision === null ? 1 : 2)) return undefined;

  const theirs = { for: evidence.length, against: own.length - evidence.length };
  const whole = { for: theirs.for + like.length - left.length, against: theirs.against + left.length };
  const price = priceOf(history, searchedFor(history, habit), new Map()) + Math.log2(byPerson.length + 1);
  if (surprise(theirs, whole) < price + MARGIN_BITS) return undefined;
  const contrast: Contrast = { made: evidence.length, of: own.length, others: byPerson.length, leftAlone: left.length };
  return { contrast, evidence };
}

/** Whether most of these corrections are among `some`. */
export const restsOn = (rows: Rows, some: ReadonlySet<number>) =>
  keep(rows, (row) => some.has(row)).length * 2 > rows.length;
