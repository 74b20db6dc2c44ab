import {
  type Draft,
  draftSchema,
  type FlagInput,
  type History,
  keep,
  type Rows,
  setsAction,
  unaidedProposals,
} from "@overrule/core";
import type { Reading } from "./adviser.ts";
import { outdatedBy, reviseFailing } from "./lessons/after-a-turn.ts";
import { personalPatterns } from "./lessons/disagreements.ts";
import { flagFor, forbidden } from "./lessons/flags.ts";
import { addFromReasons } from "./lessons/from-one-reason.ts";
import { guidanceFor } from "./lessons/guidance.ts";
import { type Candidate, type Known, Shelf } from "./lessons/known.ts";
import { shape } from "./lessons/shape.ts";
import { standAlone } from "./lessons/stand-alone.ts";
import { adviceFor } from "./search/advice.ts";
import { featuresOf } from "./search/features.ts";
import { fit, revise, setAsideBarred } from "./search/fit.ts";
import { type Rule, RuleList } from "./search/rule-list.ts";

export interface Learned {
  /** In the order in which to propose them. */
  candidates: Candidate[];
  /** For each stand-in id whose lesson is pending already, that lesson's id. */
  pendingAlready: Map<string, string>;
  /** Patterns that follow a barred fact. They are proposed too, so that the runtime blocks and records them. */
  barred: Draft[];
  flags: FlagInput[];
  /** Corrections that no lesson or candidate explains. */
  unexplained: Rows;
}

interface Options {
  /** The rows that have come since the last time. Only what they touch is searched. */
  fresh?: Rows;
  /** A model's readings of reasons, which add to what their words say. */
  readings?: ReadonlyMap<string, Reading>;
}

/** From a kind's past decisions and the lessons that it has, to the lessons and revisions worth proposing. */
export function learn(
  history: History,
  known: readonly Known[],
  { fresh = history.rows, readings }: Options = {},
): Learned {
  const shelf = new Shelf(history, known);
  const features = featuresOf(history);
  const reading = (row: number) => readings?.get(history.about(row).reason ?? "");
  const list = new RuleList(
    {
      history,
      features: features.filter(({ barred }) => !barred),
      rows: keep(
        history.rows,
        (row) => !history.about(row).oneOff && !history.about(row).trait && !reading(row)?.oneOff,
      ),
      mentions: readings?.size
        ? (row) => [...new Set([...history.mentions(row), ...(reading(row)?.facts ?? [])])]
        : (row) => history.mentions(row),
    },
    unaidedProposals(history, [...shelf.active, ...shelf.failing]),
  );
  const blocked = forbidden(history);
  for (const rows of blocked) list.ignore(rows);

  list.rules = standingRules(list, shelf);
  const revisions = shelf.failing.flatMap((lesson) => reviseFailing(list, shelf, lesson) ?? []);
  const isFresh = new Uint8Array(history.ids.length);
  for (const row of fresh) isFresh[row] = 1;
  const freshlyWrong = () => keep(list.unexplained(), (row) => isFresh[row] === 1);
  const adviceNow = () => {
    const decisions = new Set([...freshlyWrong()].map((row) => history.decided(row).decision));
    return adviceFor(
      history,
      list.proposals,
      keep(list.unexplained(), (row) => decisions.has(history.decided(row).decision)),
    );
  };

  const barred = setAsideBarred(
    list,
    adviceNow(),
    features.filter((feature) => feature.barred),
  );
  const wrong = freshlyWrong();
  for (const rule of [...list.rules]) {
    const mayCover = wrong.some(
      (row) => history.decided(row).decision === (rule.action.decision ?? history.decided(row).decision),
    );
    if (mayCover || history.select(rule, wrong).length > 0) revise(list, rule);
  }

  const standing = [...list.rules];
  const propose = () => {
    list.rules = [...standing];
    fit(list, adviceNow());
    addFromReasons(list, list.unexplained());
    return candidatesOf(list, shelf);
  };
  let candidates = propose();
  const outdated = candidates
    .map(({ draft, replayed }) => outdatedBy(list, draft, replayed.turnedAgainstAt))
    .filter((rows) => rows.length > 0);
  for (const rows of outdated) list.ignore(rows);
  if (outdated.length > 0) candidates = propose();

  const asCandidate = (draft: Draft, index: number) => ({
    id: `guidance ${index}`,
    draft,
    replayed: shelf.replayOf(draft, ""),
  });
  const guidance = guidanceFor(list, shelf.active)
    .map(asCandidate)
    .filter(({ draft, replayed }) => draft.steps.length > 0 || replayed.summary.verdict === "pass");
  const disputed = [...candidates, ...personalPatterns(list, fresh).map(asCandidate)].filter(
    ({ replayed }) => replayed.summary.disputed,
  );

  const all = [...revisions, ...candidates, ...guidance].filter(
    ({ replayed: { summary } }) => summary.verdict !== "fail" && summary.corrections > 0,
  );
  const accountedFor = new Set([...all, ...disputed].flatMap(({ replayed }) => [...replayed.evidence]));
  const unexplained = keep(list.unexplained(), (row) => history.proposed[row] !== null && !accountedFor.has(row));
  return {
    ...shelf.reconcile(all),
    barred: barred.map((rule) => draftSchema.parse(rule)),
    flags: [
      ...blocked.flatMap((rows) => flagFor(history, "blocked", rows)),
      ...disputed.flatMap(({ draft, replayed }) => flagFor(history, "disagreement", replayed.evidence, draft)),
      ...flagFor(history, "ambiguous", unexplained),
    ],
    unexplained,
  };
}

/** The active lessons, and the pending ones that pass, each above those that it overrides. A thin one is learned afresh. */
function standingRules(list: RuleList, shelf: Shelf): Rule[] {
  const sound = shelf.pending.filter(
    (lesson) => !shelf.previousOf(lesson.id) && shelf.replayOfPending(lesson).summary.verdict === "pass",
  );
  const ordered: Known[] = [];
  for (const lesson of [...shelf.active, ...sound].filter(setsAction)) {
    const firstOverridden = ordered.findIndex(({ id }) => lesson.overrides.includes(id));
    ordered.splice(firstOverridden === -1 ? ordered.length : firstOverridden, 0, lesson);
  }
  return ordered.map((lesson) => ({ ...list.ruleFor(lesson.action, lesson, lesson), changed: false }));
}

function candidatesOf(list: RuleList, shelf: Shelf): Candidate[] {
  for (const rule of list.rules.filter(({ changed }) => changed)) list.replace(rule, shape(list.taskOf(rule), rule));
  const idOf = (rule: Rule) => rule.origin?.id ?? `new ${list.rules.indexOf(rule)}`;
  return [...standAlone(list, idOf)].map(([rule, draft]) => ({
    id: idOf(rule),
    revises: rule.origin?.id,
    draft,
    replayed: shelf.replayOf(draft, idOf(rule)),
  }));
}
