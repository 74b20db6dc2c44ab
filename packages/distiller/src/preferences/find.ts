import {
  asDraft,
  blockOnHabit,
  contrastOf,
  grouped,
  type Habit,
  type History,
  keep,
  MIN_CHANGES,
  type Rows,
  reactionTo,
  type Split,
  sameAction,
  surprise,
  tally,
  type Version,
} from "@overrule/core";
import { boundStakes, keepWithinLimits } from "../lessons/bounds.ts";
import { shape } from "../lessons/shape.ts";
import { adviceFor } from "../search/advice.ts";
import { beamSearch } from "../search/beam.ts";
import { featuresOf } from "../search/features.ts";
import { maxConditions, type Task } from "../search/problem.ts";

/** Search only if a person makes a change more often than the others with this significance, in bits. */
const SIGNIFICANCE_BITS = 4;
/** The description length, in bits, that one correctly predicted decision of the person's saves. */
const BITS_PER_FIX = 4;

type Change = Pick<Habit, "action" | "steps">;

export interface Personal {
  actor: string;
  habit: Habit;
  evidence: Rows;
}

/** Every change that some one person has made often enough. */
function changesIn(history: History, named: Rows) {
  const differs = (row: number) => {
    const proposed = history.proposed[row];
    return !!proposed && !sameAction(proposed, history.decided(row));
  };
  const byActor = [...grouped(keep(named, differs), (row) => history.about(row).actor).values()];
  const actions = byActor
    .filter((rows) => rows.length >= MIN_CHANGES)
    .flatMap((rows) =>
      adviceFor(history, history.proposed, Int32Array.from(rows)).filter((action) => {
        const reaction = reactionTo(history, { action, steps: [] });
        return rows.filter((row) => reaction(row) === "made").length >= MIN_CHANGES;
      }),
    );
  const steps = tally(named, (row) => {
    const { steps, missedSteps } = history.about(row);
    return missedSteps.length > 0 ? [...steps, ...missedSteps] : steps;
  }).filter(([, count]) => count >= MIN_CHANGES);
  const changes: Change[] = [
    ...actions.map((action) => ({ action, steps: [] })),
    ...steps.map(([name]) => ({ action: { decision: null }, steps: [name] })),
  ];
  return new Map(changes.map((change) => [JSON.stringify(change), change])).values();
}

function whoStandsOut(history: History, named: Rows, change: Change) {
  const reaction = reactionTo(history, change);
  const whole = { for: 0, against: 0 };
  const splits = new Map<string, Split>();
  for (const row of named) {
    const did = reaction(row);
    if (!did) continue;
    const actor = history.about(row).actor as string;
    const own = splits.get(actor) ?? { for: 0, against: 0 };
    splits.set(actor, own);
    for (const split of [own, whole]) split[did === "made" ? "for" : "against"]++;
  }
  return [...splits].flatMap(([actor, own]) =>
    own.for >= MIN_CHANGES && surprise(own, whole) >= SIGNIFICANCE_BITS ? actor : [],
  );
}

/**
 * Finds when the person makes the change. Barred facts are searched too, so that a habit which depends on one is
 * blocked.
 */
function habitOf(history: History, features: Task["features"], actor: string, change: Change): Habit {
  const reaction = reactionTo(history, change);
  const rows = keep(history.rows, (row) => history.about(row).actor === actor && reaction(row) !== undefined);
  const weights = new Float32Array(history.ids.length);
  for (const row of rows) weights[row] = reaction(row) === "made" ? 1 : -1;
  const task: Task = {
    history,
    features,
    rows,
    weights,
    bitsPerFix: BITS_PER_FIX,
    mentions: (row) => history.mentions(row),
  };
  const reach = shape(task, beamSearch(task, maxConditions(task)));
  const draft = asDraft({ ...change, ...(reach as Pick<Habit, "trigger" | "exceptions">) });
  if (change.action.decision !== null && history.kind.stakes) {
    const made = keep(history.select(draft, rows), (row) => reaction(row) === "made");
    if (made.length > 0) boundStakes(history, draft, made);
  }
  keepWithinLimits(history, draft);
  return { ...change, trigger: draft.trigger, exceptions: draft.exceptions };
}

/** The changes that one person keeps making and others do not. */
export function findPersonal(history: History, active: readonly Version[]): Personal[] {
  const named = keep(history.rows, (row) => history.about(row).actor !== null);
  if (tally(named, (row) => history.about(row).actor).length < 2) return [];
  let features: Task["features"] | undefined;
  return [...changesIn(history, named)].flatMap((change) =>
    whoStandsOut(history, named, change).flatMap((actor) => {
      features ??= featuresOf(history);
      const habit = habitOf(history, features, actor, change);
      const found = !blockOnHabit(history.kind, habit) && contrastOf(history, actor, habit, active);
      return found ? { actor, habit, evidence: found.evidence } : [];
    }),
  );
}
