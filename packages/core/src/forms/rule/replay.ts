import { type Condition, conditionKey, conditionsOf } from "../../condition/condition.ts";
import type { History } from "../../history/history.ts";
import { keep, type Rows, union } from "../../history/rows.ts";
import { commonest, tally } from "../../history/tally.ts";
import { isAboutTool } from "../../lesson/call-effect.ts";
import type { Version } from "../../lesson/lesson.ts";
import { evidenceOfMoreRules, withoutHandovers } from "../../replay/beside-active.ts";
import { findChangePoint } from "../../replay/change-point.ts";
import { isDisputed } from "../../replay/dispute.ts";
import { type Outcomes, outcomesOf, replayable, setsAction, toolsAlwaysCalled } from "../../replay/outcomes.ts";
import { mentionsIn, priceOf } from "../../replay/price.ts";
import { byRecency } from "../../replay/recency.ts";
import type { Split } from "../../replay/significance.ts";
import type { Replay } from "../../replay/summary.ts";
import { LATEST } from "../../replay/summary.ts";
import { followed } from "../../replay/unaided-proposals.ts";
import { UsedConditions } from "../../replay/used-conditions.ts";
import { type Effect, ruleVerdict } from "../../replay/verdict.ts";
import { notesOn, unlistedChoices } from "./notes.ts";

/** If reasons agree with at least this significance, that alone is evidence that the corrections follow a rule. */
const AGREEING_REASONS_BITS = 9;
/** The change point is one more fitted parameter, so it adds to the description length. */
const CHANGE_POINT_BITS = 3;

/**
 * Runs a rule over the past decisions that it matches, against what would happen without it: the other active
 * lessons, else the proposal. A revision is compared with `previous`, the version that it would replace.
 */
export function replayRule(
  history: History,
  lesson: Version,
  active: readonly Version[],
  previous?: Version,
  outdated?: ReadonlySet<number>,
) {
  const own = previous ? [lesson, previous] : [lesson];
  const matching = replayable(history, lesson, history.select(lesson));
  const everReached = previous ? union(matching, replayable(history, previous, history.select(previous))) : matching;
  const { here, anywhere } = outcomesOf(history, lesson, everReached, active, previous);
  const { counts } = history;
  // An "echo" is an accepted proposal that followed the lesson. Counting it as evidence would be a feedback loop. A
  // revision is credited only where the previous version was overridden.
  const isEcho = (row: number) => !previous && here.after(row) === true && followed(history, row, [lesson]);

  const upToDate = (some: Rows) => (outdated?.size ? keep(some, (row) => !outdated.has(row)) : some);
  const reached = upToDate(everReached);
  const isSettled = (row: number) => counts(row) && !history.about(row).mayBeUndone;
  const record = [...keep(reached, isSettled)].sort(history.byTime);
  const changePoint = findChangePoint(record.map((row) => here.after(row) === true));
  const turnedAt = changePoint && (record[changePoint.at] as number);
  const since = changePoint?.toCorrect ? turnedAt : undefined;
  const current = (rows: Rows) =>
    since === undefined ? upToDate(rows) : keep(upToDate(rows), (row) => history.byTime(row, since) >= 0);

  const rows = current(reached);
  const fixed = keep(rows, (row) => here.after(row) === true && !here.before(row) && !isEcho(row));
  const broken = keep(rows, (row) => here.before(row) === true && !here.after(row));
  const right = keep(rows, (row) => here.after(row) === true).length;
  const evidence = keep(fixed, counts);

  function splitOf(some: Iterable<number>, { before, after }: Outcomes): Effect {
    const split = { for: 0, against: 0, missed: 0 };
    for (const row of some) {
      const [was, is] = [before(row), after(row)];
      if ((was === is && is !== false) || !counts(row)) continue;
      if (was === is) split.missed++;
      else if (!is) split.against++;
      else if (!isEcho(row)) split.for++;
    }
    return split;
  }
  const ownSplit = splitOf(rows, here);
  const unprompted = keep(rows, (row) => counts(row) && !isEcho(row));
  const disputed = isDisputed(history, unprompted, here);
  const mentions = mentionsIn(history, (row) => history.mentions(row), evidence);
  // An agent's lesson is compared only with calls of its own tool, since tools have very different correction rates.
  const tool = history.kind.agent ? lesson.trigger.filter(isAboutTool) : [];
  const peers = (some: Rows) => history.select({ trigger: tool, exceptions: [] }, some);
  const priceFor = (version: Version, used?: UsedConditions) =>
    priceOf(history, searchedFor(history, version, previous, ownSplit), mentions, used) +
    (tool.length > 0 ? Math.log2(Math.max(1, history.kind.decisions.length - 1)) : 0) +
    (since === undefined ? 0 : CHANGE_POINT_BITS);
  const bare = lesson.exceptions.length > 0 && !anywhere.rows ? { ...lesson, exceptions: [] } : undefined;
  function besideActive() {
    const others = active.filter(({ id }) => id !== lesson.id);
    const searched = withoutHandovers(lesson, others);
    const compared = keep(current(peers(history.rows)), counts);
    return {
      price: priceFor(searched.lesson, new UsedConditions(history, others)) + searched.bits,
      moreRulesBits: evidenceOfMoreRules(history, compared, others, anywhere.before),
    };
  }
  const judged = ruleVerdict({
    own: ownSplit,
    everywhere: () => splitOf(current(replayable(history, lesson, peers(anywhere.rows ?? history.rows))), anywhere),
    price: priceFor(lesson),
    besideActive: active.length > 0 && setsAction(lesson) ? besideActive : undefined,
    decisions: history.kind.decisions.length,
    expected:
      active.length > 0 ||
      previous !== undefined ||
      [...mentions.values()].some(({ bits }) => bits >= AGREEING_REASONS_BITS),
    // Where a key has its own decisions, overrides of other values can speak against a lesson.
    onlyOverrides:
      !history.kind.facts.some(({ key }) => key) &&
      peers(history.rows).every((row) => history.proposed[row] && !history.isAccepted(row)),
    bare:
      bare &&
      (() => ({
        own: splitOf(current(replayable(history, lesson, history.select(bare))), anywhere),
        price: priceFor(bare),
      })),
    echoes: keep(rows, isEcho).length,
    recent: byRecency(history, keep(rows, isSettled), here),
    right,
    wrong: rows.length - right,
    beatsProposals:
      lesson.avoid.tools.length + lesson.avoid.decisions.length === 0 &&
      evidence.every((row) => here.before(row) !== undefined),
    turnedAgainst: changePoint && !changePoint.toCorrect ? record.length - changePoint.at : 0,
    disputed,
  });

  const latest = { right: record.slice(-LATEST).filter(here.after).length, of: Math.min(LATEST, record.length) };
  const isUnchecked = previous !== undefined && judged.verdict === "pass" && latest.right < LATEST - 1;
  const people = tally(evidence, (row) => history.about(row).actor).length;
  const steps = lesson.steps.map((name) => ({
    name,
    taken: keep(evidence, (row) => [history.about(row).steps, history.about(row).missedSteps].flat().includes(name))
      .length,
  }));
  const figures = {
    fixed: fixed.length,
    broken: broken.length,
    agrees: right - fixed.length,
    missed: rows.length - right - broken.length,
    decisions: history.rows.length,
    corrections: evidence.length,
    people,
    disputed,
    usuallyProposed:
      commonest(evidence, (row) =>
        followed(history, row, own) ? previous?.action.decision : history.proposed[row]?.decision,
      ) ?? null,
    steps,
    latest,
    comparedWith: previous?.version ?? null,
    verdict: isUnchecked ? ("thin" as const) : judged.verdict,
  };
  const isAllNamed = evidence.every((row) => history.about(row).actor);
  const notes = notesOn(history.kind, lesson, figures, {
    isAllNamed,
    uncounted: everReached.length - rows.length,
    alwaysCalled: toolsAlwaysCalled(history, lesson),
  });
  notes.push(...new Set(unlistedChoices(history, lesson)));
  const summary: Replay = { ...figures, notes: judged.note ? [judged.note, ...notes] : notes };
  const lastRight = record.findLast(here.after);
  return {
    summary,
    evidence,
    fixed,
    broken,
    turnedAgainstAt: changePoint?.toCorrect ? undefined : turnedAt,
    /** When a person last decided as the lesson says. */
    confirmedAt: lastRight === undefined ? undefined : history.timeOf(lastRight),
  };
}

/**
 * The conditions that count towards description length. Those inherited from the previous version do not, and neither
 * does a precautionary bound on the stakes.
 */
function searchedFor(history: History, lesson: Version, previous: Version | undefined, split: Split) {
  const inherited = new Set(previous && conditionsOf(previous).map(conditionKey));
  const isPrecaution = (condition: Condition) =>
    condition.fact === history.kind.stakes &&
    condition.op === "atMost" &&
    history.select({ trigger: lesson.trigger.filter((other) => other !== condition), exceptions: lesson.exceptions })
      .length <=
      history.select(lesson).length + split.for / 10;
  return conditionsOf(lesson).filter(
    (condition) =>
      !inherited.has(conditionKey(condition)) &&
      !isPrecaution(condition) &&
      !(history.kind.agent && isAboutTool(condition)),
  );
}
