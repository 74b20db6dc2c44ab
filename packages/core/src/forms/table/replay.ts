import { counted } from "@overrule/language";
import { factLabel } from "../../condition/describe.ts";
import { proxyWarnings } from "../../guards/facts-read.ts";
import type { History } from "../../history/history.ts";
import { commonest, tally } from "../../history/tally.ts";
import type { Version } from "../../lesson/lesson.ts";
import { isDisputed } from "../../replay/dispute.ts";
import { binomialTestBits } from "../../replay/significance.ts";
import type { Replay } from "../../replay/summary.ts";
import { LATEST } from "../../replay/summary.ts";
import { rowGuard } from "./guard.ts";
import { type ReplayedRow, replayRows, type TableVersion } from "./replay-rows.ts";
import { indexOf } from "./schema.ts";
import { isPrompted } from "./track.ts";

/** The significance, in bits, with which the key must predict decisions. */
const SIGNIFICANCE_BITS = 7;
/** A table fails if most of its recently used rows do. The sample is a tenth of its rows, and at least this many. */
const MIN_ROWS_SAMPLED = 20;
const MIN_FAILING = 3;

type Rows = ReturnType<typeof replayRows>;

/** `replay`, for a table: the sum of its rows' replays, with a verdict on the whole. */
export function replayTable(history: History, lesson: TableVersion, active: readonly Version[], previous?: Version) {
  const replayed = replayRows(history, lesson, active, previous);
  const { rows, outcomes } = replayed;
  const gather = (of: (row: ReplayedRow) => number[]) => Int32Array.from(rows.flatMap(of)).sort();
  const sum = (of: (row: ReplayedRow) => number | boolean) => rows.reduce((all, row) => all + Number(of(row)), 0);
  const { counts } = history;
  const [right, fixed, broken] = [gather((row) => row.right), gather((row) => row.fixed), gather((row) => row.broken)];
  const evidence = fixed.filter(counts);
  const used = rows
    .flatMap(({ newest, decision, verdict }) => (newest === undefined || decision === null ? [] : { newest, verdict }))
    .sort((a, b) => history.byTime(b.newest, a.newest));
  const asked = used.slice(0, Math.max(MIN_ROWS_SAMPLED, used.length / 10));
  const against = asked.filter(({ verdict }) => verdict === "fail");
  const hasTurned = against.length * 2 > asked.length && against.length >= Math.min(MIN_FAILING, used.length);
  const record = [...replayed.tracks.values()].flatMap((track) => track.rows.slice(track.since));
  const covered = new Set(history.select(lesson));
  const unprompted = Int32Array.from(record.filter((row) => covered.has(row) && !isPrompted(history, row, lesson.id)));
  const disputed = isDisputed(history, unprompted, outcomes);
  const failing = sum((row) => row.decision !== null && row.verdict === "fail");

  function judge(): [Replay["verdict"], string?] {
    const echoes = previous ? 0 : right.filter((row) => isPrompted(history, row, lesson.id)).length;
    const harmed = broken.filter(counts).length;
    if (hasTurned)
      return ["fail", `People now decide against ${against.length} of the ${asked.length} rows used last.`];
    // A few busy rows that have gone wrong do not fail the rest.
    if (harmed > 0 && evidence.length + echoes <= harmed)
      return [failing * 10 > rows.length ? "fail" : "thin", "It does not fix more past decisions than it breaks."];
    if (disputed) return ["thin", "People disagree: at least one person usually decides these cases another way."];
    const doubt = prequentialDoubt(history, lesson, replayed);
    if (doubt) return ["thin", doubt];
    return evidence.length === 0 && !previous ? ["thin", "No correction supports it."] : ["pass"];
  }
  const [verdict, note] = judge();

  const changes = (change: ReplayedRow["change"]) => (previous ? sum((row) => row.change === change) : 0);
  const single = sum((row) => row.support.length === 1 && row.change !== null);
  const uncounted = sum((row) => (row.change === null ? 0 : row.uncounted));
  const [listed, blockOn] = [indexOf(lesson.table), rowGuard(history.kind)];
  const barred = [...replayed.tracks].filter(
    ([value, { decision }]) => !listed.has(value) && blockOn({ value, decision }),
  ).length;
  const latest = used.slice(0, LATEST);
  const summary: Replay = {
    fixed: fixed.length,
    broken: broken.length,
    agrees: right.length - fixed.length,
    missed: sum((row) => row.missed),
    decisions: history.rows.length,
    corrections: evidence.length,
    people: tally(evidence, (row) => history.about(row).actor).length,
    disputed,
    usuallyProposed: null,
    steps: [],
    latest: { right: latest.filter(({ newest }) => outcomes.after(newest)).length, of: latest.length },
    comparedWith: previous?.version ?? null,
    rows: { added: changes("added"), changed: changes("changed"), removed: changes("removed"), failing },
    verdict,
    notes: [
      note,
      failing > 0 && `The decisions go against ${counted(failing, "row")}.`,
      single > 0 && `${counted(single, "row rests", "rows rest")} on one decision.`,
      uncounted > 0 && `${counted(uncounted, "decision")} from before a row changed went uncounted.`,
      barred > 0 &&
        `The guards left out ${counted(barred, "row")}, for a protected trait's wording, personal text or a limit.`,
      ...proxyWarnings(history.kind, lesson, lesson.table.key),
    ].filter((text) => typeof text === "string"),
  };
  const confirmedAt = right.filter(counts).reduce((last, row) => Math.max(last, history.timeOf(row)), -Infinity);
  return {
    summary,
    evidence,
    fixed,
    broken,
    turnedAgainstAt: hasTurned ? against.at(-1)?.newest : undefined,
    confirmedAt: confirmedAt === -Infinity ? undefined : confirmedAt,
  };
}

/**
 * A table always fits its own training data, so it is tested prequentially: each decision is predicted from the earlier
 * ones for its value. That must beat the majority-class baseline, and be no worse than the agent.
 */
function prequentialDoubt(history: History, { id, table }: TableVersion, { tracks, without }: Rows) {
  const decisionOf = (row: number) => history.decided(row).decision;
  const usual = commonest(tracks.values(), ({ rows }) => rows.map(decisionOf)) as string | undefined;
  const overUsual = { for: 0, against: 0 };
  let overAgent = 0;
  for (const { rows, expected } of tracks.values()) {
    rows.forEach((row, at) => {
      if (at === 0 || isPrompted(history, row, id)) return;
      const isRight = expected[at] === decisionOf(row);
      if (isRight !== (usual === decisionOf(row))) overUsual[isRight ? "for" : "against"]++;
      overAgent += Number(isRight) - Number(without(row) === true);
    });
  }
  const key = factLabel(history.kind, table.key);
  if (binomialTestBits(overUsual) < SIGNIFICANCE_BITS)
    return `Earlier decisions for the same ${key} do not foretell later ones beyond chance.`;
  if (overAgent < 0) return `Going by earlier decisions for the same ${key} would have done worse than the agent did.`;
}
