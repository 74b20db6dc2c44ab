import { forms } from "../forms/index.ts";
import type { History } from "../history/history.ts";
import { keep, type Rows, union } from "../history/rows.ts";
import { formOf, type Status, type Version } from "../lesson/lesson.ts";
import { cautionOutcomes, setsAction } from "../replay/outcomes.ts";
import { rightnessUnder } from "../replay/rightness.ts";
import { followed, unaidedProposals } from "../replay/unaided-proposals.ts";

type Known = Version & { status: Status; cause: string | null; origin: string; proposedAt: string };

/** A reviewer's edit that was not rejected or rolled back. It still counts after a later version replaces it. */
const isUpheldEdit = ({ origin, version, status, cause }: Known) =>
  origin === "reviewer" && version > 1 && status !== "rejected" && cause !== "rolled_back";

/** A lookup remembers its own struck rows, so only the corrections outside its new conditions are given up. */
function outsideNewConditions(history: History, edit: Known, earlier: Known) {
  const within = ({ trigger, exceptions, scope }: Known) => history.select({ trigger, exceptions, scope });
  const kept = new Set(within(edit));
  const rows = within(earlier);
  return keep(rows, (row) => history.counts(row) && !kept.has(row) && !history.isAccepted(row));
}

/** The decisions that an earlier version gets right and the edit does not: those that the reviewer chose to give up. */
function givenUp(history: History, edit: Known, earlier: Known) {
  if (forms[formOf(earlier)].lookup) return outsideNewConditions(history, edit, earlier);
  const proposals = unaidedProposals(history, [edit, earlier]);
  const reached = union(history.select(earlier), history.select(edit));
  const rightUnder = (lesson: Known) => {
    const isRight = rightnessUnder(history, proposals, [lesson], undefined, reached);
    // An edit from "deny" to "do not approve" gives up the decision, although it warns of the same mistakes.
    if (setsAction(lesson) || setsAction(earlier)) return isRight;
    const { before, after } = cautionOutcomes(history, lesson, isRight);
    const matching = new Set(history.select(lesson, reached));
    return (row: number) => (matching.has(row) ? after(row) : before(row));
  };
  const [wasRight, isRight] = [rightUnder(earlier), rightUnder(edit)];
  return keep(reached, (row) => history.counts(row) && wasRight(row) === true && !isRight(row));
}

/**
 * The decisions that reviewers chose to give up by editing a lesson. Learning from them would undo the edit, so they
 * are excluded until a decision made after the edit contradicts it in the same way.
 */
export function settledByEdits(history: History, known: readonly Known[]): Rows[] {
  const deciding = known.filter((lesson) => forms[formOf(lesson)].affectsAction);
  return deciding.filter(isUpheldEdit).flatMap((edit) => {
    const editedAt = Date.parse(edit.proposedAt);
    const rows = deciding
      .filter(({ id, version }) => id === edit.id && version < edit.version)
      .reduce<Rows>((all, earlier) => union(all, givenUp(history, edit, earlier)), new Int32Array());
    // While the edit waited for approval, people went on accepting the old version's advice.
    const isEcho = (row: number) => history.isAccepted(row) && followed(history, row, [edit]);
    return rows.every((row) => history.timeOf(row) <= editedAt || isEcho(row)) ? [rows] : [];
  });
}
