import { type Draft, draftSchema, type History, isCommon, keep, replay } from "@overrule/core";
import { ANY_DATE, holdsPhrase, phraseOf } from "@overrule/language";
import type { Candidate, Known } from "../../lessons/known.ts";
import { featuresOf } from "../../search/features.ts";
import {
  type Alteration,
  alterationsIn,
  type Recurring,
  recurringIn,
  rowsOf,
  type Side,
  strongest,
} from "./recurring.ts";
import { isSignificantPhrase } from "./significance.ts";
import { triggerFor } from "./trigger.ts";

const NEWEST_DRAFTS = 5000;
const MAX_TRIED = 20;
const MARGIN_BITS = 5;
/** The share of a phrase's changes that must hold one other phrase, for the two to be one replacement. */
const PAIRED = 0.7;

/** The drafts that can teach something, their changes, and the phrases that recur in those. */
export function editsIn(history: History) {
  const counts = (row: number) => history.treatments.has(row) && history.counts(row);
  const drafts = keep(history.rows, counts).subarray(-NEWEST_DRAFTS);
  const alterations = alterationsIn(history, drafts);
  return { drafts, alterations, recurring: recurringIn(history, alterations) };
}
export type Edits = ReturnType<typeof editsIn>;

/** Whether a lesson against all dates was turned down or fails. Then each phrase with a date is learned separately. */
const isFailedDateBan = ({ guidance, status, replay }: Known) =>
  guidance?.avoid === ANY_DATE && (status === "rejected" || status === "retired" || replay.verdict === "fail");

/** The changes that a lesson covers. A rejected or retired lesson releases them once their number has doubled. */
function claimedBy(history: History, lesson: Known, { drafts, alterations }: Edits) {
  const { avoid, use } = lesson.guidance ?? {};
  const [side, phrase]: [Side, string] = avoid ? ["removed", phraseOf(avoid)] : ["added", phraseOf(use ?? "")];
  const reached = new Set(history.select(lesson, drafts));
  const holds = (stretch: string[]) => holdsPhrase(` ${stretch.join(" ")} `, phrase);
  const claimed = alterations.filter((alteration) => reached.has(alteration.row) && alteration[side].some(holds));
  const isOver = lesson.status === "rejected" || lesson.status === "retired";
  return isOver && claimed.length >= 2 * lesson.replay.corrections ? [] : claimed;
}

function guidanceFor(history: History, recurring: readonly Recurring[], best: Recurring) {
  const other = strongest(
    recurring.filter(({ side }) => side !== best.side),
    new Set(best.found),
  );
  const isPair = other && other.found.length >= PAIRED * best.found.length && isCommon(history, rowsOf(other.found));
  return Object.fromEntries(
    (isPair ? [best, other] : [best]).map(({ side, phrase }) => [side === "removed" ? "avoid" : "use", phrase]),
  );
}

/** Lessons on the phrases that people keep removing, adding or replacing. */
export function learnPhrases(history: History, known: readonly Known[], edits: Edits): Candidate[] {
  const { drafts, alterations } = edits;
  const withoutDate = edits.recurring.filter(({ phrase }) => phrase !== ANY_DATE);
  let recurring = known.some(isFailedDateBan) ? withoutDate : edits.recurring;
  if (recurring.length === 0) return [];
  const unexplained = new Set(alterations);
  for (const lesson of known.filter((one) => !isFailedDateBan(one)))
    for (const claimed of claimedBy(history, lesson, edits)) unexplained.delete(claimed);
  const untried = new Set(unexplained);
  // Includes barred facts, so that edits which depend on a protected fact are proposed, blocked and recorded.
  const features = featuresOf(history);
  const candidates: Candidate[] = [];

  for (let round = 0; round < MAX_TRIED; round++) {
    const best = strongest(recurring, untried);
    if (!best) break;
    if (best.phrase === ANY_DATE) recurring = withoutDate;
    else for (const alteration of best.found) untried.delete(alteration);
    if (!isCommon(history, rowsOf(best.found))) continue;
    const trigger = triggerFor(history, features, drafts, rowsOf(best.found));
    const reached = new Set(history.select({ trigger, exceptions: [] }, drafts));
    const within = (some: Iterable<Alteration>) => [...some].filter(({ row }) => reached.has(row));
    const among = { unexplained: within(unexplained), all: alterations };
    const bits = Math.log2(edits.recurring.length) + MARGIN_BITS;
    if (!isSignificantPhrase({ ...best, found: within(best.found) }, among, bits)) continue;

    const draft: Draft | undefined = draftSchema.safeParse({
      trigger,
      action: { decision: null },
      guidance: guidanceFor(history, recurring, best),
    }).data;
    const replayed = draft && replay(history, { ...draft, id: "", version: 0 }, []);
    if (!replayed || replayed.summary.verdict === "fail") continue;
    for (const alteration of best.found) for (const left of [unexplained, untried]) left.delete(alteration);
    candidates.push({ id: `phrase ${round}`, draft, replayed });
  }
  return candidates;
}
