import { keep, type Reach, tally } from "@overrule/core";
import { beamSearch } from "./beam.ts";
import { triggerFromReasons } from "./hull.ts";
import { localSearch } from "./local-search.ts";
import { maxConditions, positiveRows, type Rated, rate, type Task } from "./problem.ts";

const REASONS_GROUPED = 300;
const GROUPS_TRIED = 4;
/** With fewer rows than this, even a poor start is worth polishing. */
const FEW_ROWS = 2000;

/** Corrections whose reasons speak of the same facts are likely to follow the same rule. */
function startsFromReasons(task: Task): Reach[] {
  const rows = positiveRows(task, task.rows, REASONS_GROUPED);
  const groupOf = (row: number) => task.mentions(row).join("\n") || undefined;
  return tally(rows, groupOf)
    .slice(0, GROUPS_TRIED)
    .map(([group]) => ({
      trigger: triggerFromReasons(
        task,
        group.split("\n"),
        keep(rows, (row) => groupOf(row) === group),
      ),
      exceptions: [],
    }));
}

/** The best conditions for a task: from a beam search, from the reasons, or from `start`, each improved step by step. */
export function search(task: Task, start?: Reach): Rated {
  const fromReasons = startsFromReasons(task).map((reach) => rate(task, reach));
  const starts = [beamSearch(task, maxConditions(task)), ...fromReasons, ...(start ? [rate(task, start)] : [])].sort(
    (a, b) => b.score - a.score,
  );
  const promising = starts.filter(
    (rated, index) => rated.gain > 0 && (task.rows.length < FEW_ROWS || (index === 0 && rated.score > 0)),
  );
  return (
    promising.map((rated) => localSearch(task, rated)).sort((a, b) => b.score - a.score)[0] ?? (starts[0] as Rated)
  );
}
