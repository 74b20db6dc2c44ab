import { counted } from "@overrule/language";
import type { Treatment } from "../../edits/treatment.ts";
import { proxyWarnings } from "../../guards/facts-read.ts";
import type { History } from "../../history/history.ts";
import { keep, type Rows } from "../../history/rows.ts";
import { tally } from "../../history/tally.ts";
import type { Version } from "../../lesson/lesson.ts";
import { findChangePoint } from "../../replay/change-point.ts";
import { isDisputed } from "../../replay/dispute.ts";
import type { Replay } from "../../replay/summary.ts";
import { LATEST } from "../../replay/summary.ts";
import { isCommon } from "./common.ts";
import { type PhraseOutcome, phraseOutcomes } from "./outcome.ts";
import type { WordingFields } from "./schema.ts";
import { judgePhrases } from "./verdict.ts";

const NOT_REPLAYED =
  "Not replayed: no past draft can be held against prose. Its effect shows in the size of later edits.";
const ERASED = "Its words were erased. Write a new version.";

/** `replay` for a lesson with guidance: its phrases are counted in past edits. Prose has nothing to count. */
export function replayWording(history: History, lesson: Version & WordingFields) {
  const { guidance } = lesson;
  const treatment = (row: number) => history.treatments.get(row) as Treatment;
  const wasRead = (row: number) => history.about(row).recalled.some(({ id }) => id === lesson.id);
  const { counts } = history;
  const drafts = keep(history.rows, (row) => history.treatments.has(row));
  const matching = history.select(lesson, drafts);

  const hasPhrases = Boolean(guidance.avoid || guidance.use);
  const { outcomeOf, wasSearched } = phraseOutcomes(guidance);
  const outcomes = new Map(hasPhrases ? Array.from(matching, (row) => [row, outcomeOf(treatment(row))]) : []);
  const where = (...wanted: PhraseOutcome[]) =>
    keep(matching, (row) => wanted.includes(outcomes.get(row) as PhraseOutcome));
  const [fixed, broken, unknown] = [where("fixed"), where("broken"), where("unknown").length];
  const isFor = (row: number) => outcomes.get(row) !== "broken";
  const splitOf = (rows: Rows) => ({ for: keep(rows, isFor).length, against: keep(rows, (row) => !isFor(row)).length });

  const evidence = keep(fixed, counts);
  const telling = keep(where("fixed", "broken"), counts);
  const searched = keep(telling, (row) => wasSearched(treatment(row)));
  const echoes = guidance.use ? keep(where("agrees"), (row) => wasRead(row) && !guidance.avoid) : [];
  // Only drafts that were searched for the phrase. Earlier ones show only supporting edits, so including them would
  // create a false change point.
  const record = [...searched, ...echoes].sort(history.byTime);
  const changePoint = findChangePoint(record.map(isFor));
  const turnedAt = changePoint && !changePoint.toCorrect ? changePoint.at : undefined;
  const disputed = isDisputed(history, searched, { before: (row) => !isFor(row), after: isFor });
  const { verdict, note }: { verdict: Replay["verdict"]; note?: string } = hasPhrases
    ? judgePhrases({
        all: splitOf(telling),
        searched: splitOf(searched),
        unknown,
        echoes: echoes.length,
        turnedAgainst: turnedAt === undefined ? 0 : record.length - turnedAt,
        disputed,
        isCommon: isCommon(history, evidence),
      })
    : { verdict: guidance.prose ? "thin" : "fail", note: guidance.prose ? NOT_REPLAYED : ERASED };

  const sizesOf = (rows: Rows) => ({
    drafts: rows.length,
    edited: keep(rows, (row) => treatment(row).size > 0).length,
    meanSize: rows.reduce((sum, row) => sum + treatment(row).size, 0) / Math.max(1, rows.length),
  });
  const latest = [...telling].sort(history.byTime).slice(-LATEST);
  const unseen = `Drafts are not kept, so replay cannot tell whether ${counted(unknown, "draft")} in which nobody touched the phrase held it.`;
  const summary: Replay = {
    fixed: fixed.length,
    broken: broken.length,
    agrees: where("agrees").length,
    missed: where("missed").length,
    decisions: drafts.length,
    corrections: evidence.length,
    people: tally(evidence, (row) => history.about(row).actor).length,
    disputed,
    usuallyProposed: null,
    steps: [],
    latest: { right: latest.filter(isFor).length, of: latest.length },
    comparedWith: null,
    verdict,
    notes: [note ?? [], unknown > 0 ? unseen : [], proxyWarnings(history.kind, lesson)].flat(),
    edits: {
      replayed: hasPhrases,
      unknown,
      without: sizesOf(keep(matching, (row) => !wasRead(row))),
      with: sizesOf(keep(matching, wasRead)),
    },
  };
  const confirming = [...evidence, ...keep(matching, (row) => wasRead(row) && treatment(row).size === 0 && isFor(row))];
  return {
    summary,
    evidence,
    fixed,
    broken,
    turnedAgainstAt: turnedAt === undefined ? undefined : record[turnedAt],
    confirmedAt:
      confirming.length > 0 ? confirming.reduce((last, row) => Math.max(last, history.timeOf(row)), 0) : undefined,
  };
}
