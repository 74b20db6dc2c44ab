import {
  type Draft,
  draftSchema,
  formOf,
  type History,
  isWorthProposing,
  keep,
  lookUp,
  outdatedRows,
  type Rows,
  settledByEdits,
  tally,
  unaidedProposals,
} from "@overrule/core";
import type { Options } from "../../learn.ts";
import { cautionsFor } from "../../lessons/cautions.ts";
import { personalPatterns } from "../../lessons/disagreements.ts";
import { existingRules, reviseTouched } from "../../lessons/existing-rules.ts";
import { flagFor, forbidden } from "../../lessons/flags.ts";
import { addFromReasons } from "../../lessons/from-one-reason.ts";
import { type Candidate, ExistingLessons, type Known } from "../../lessons/known.ts";
import { outdatedBy, reviseFailing } from "../../lessons/revise-failing.ts";
import { shape } from "../../lessons/shape.ts";
import { standAlone } from "../../lessons/stand-alone.ts";
import { adviceFor } from "../../search/advice.ts";
import { featuresOf } from "../../search/features.ts";
import { fit, setAsideBarred } from "../../search/fit.ts";
import { type Rule, RuleList } from "../../search/rule-list.ts";
import type { Beside } from "../table/learn.ts";

/** Beside its table, a key is also a condition while it has no more values than this. */
const FEW_VALUES = 100;

export function learnRules(
  history: History,
  known: readonly Known[],
  { fresh = history.rows, readings }: Options,
  beside?: Beside,
) {
  const existing = new ExistingLessons(history, known);
  const features = featuresOf(history).filter(
    ({ fact, size }) => fact !== beside?.table.table.key || size <= FEW_VALUES,
  );
  const proposals = beside?.proposals ?? unaidedProposals(history, [...existing.active, ...existing.failing]);
  const list = new RuleList(
    { ...evidenceIn(history, readings), features: features.filter(({ barred }) => !barred) },
    proposals,
  );
  const blocked = forbidden(history);
  for (const rows of [...blocked, ...settledByEdits(history, known)]) list.ignore(rows);
  list.ignore(Int32Array.from(outdatedRows(history, known, ...existing.failing)));

  list.rules = existingRules(list, existing, fresh).filter(
    ({ origin }) => !beside?.table.overrides.includes(origin?.id ?? ""),
  );
  const revisions = existing.failing.flatMap(
    (lesson) => (formOf(lesson) === "rule" && reviseFailing(list, existing, lesson)) || [],
  );
  const barredFeatures = features.filter((feature) => feature.barred);
  const barred = setAsideBarred(list, adviceOn(list, fresh), barredFeatures);
  reviseTouched(list, fresh);

  const startingRules = [...list.rules];
  const propose = () => {
    list.rules = [...startingRules];
    fit(list, adviceOn(list, fresh));
    addFromReasons(list, list.unexplained());
    return candidatesOf(list, existing, beside);
  };
  let candidates = propose();
  const outdated = candidates
    .map(({ draft, replayed }) => outdatedBy(list, draft, replayed.turnedAgainstAt))
    .filter((rows) => rows.length > 0);
  for (const rows of outdated) list.ignore(rows);
  if (outdated.length > 0) candidates = propose();

  const asCandidate = (draft: Draft, index: number) => ({
    id: `caution ${index}`,
    draft,
    replayed: existing.replayOf(draft, ""),
  });
  const cautions = cautionsFor(list, existing.active, fresh)
    .map(asCandidate)
    .filter(({ draft, replayed }) => draft.steps.length > 0 || replayed.summary.verdict === "pass");
  const disputed = [...candidates, ...personalPatterns(list, fresh).map(asCandidate)].filter(
    ({ replayed }) => replayed.summary.disputed,
  );

  const all = [...revisions, ...candidates, ...cautions].filter(
    ({ draft, replayed }) =>
      replayed.summary.verdict !== "fail" && isWorthProposing(history, draft, replayed.evidence, list.problem.mentions),
  );
  const accountedFor = new Set([...all, ...disputed].flatMap(({ replayed }) => [...replayed.evidence]));
  const inTable = beside && lookUp(history, beside.table.table);
  if (inTable)
    for (const row of history.rows) if (inTable(row) === history.decided(row).decision) accountedFor.add(row);
  list.rules = list.rules.filter(({ origin }) => origin);
  const unexplained = keep(list.unexplained(), (row) => history.proposed[row] !== null && !accountedFor.has(row));
  return {
    ...existing.reconcile(all),
    found: candidates,
    barred: barred.map((rule) => draftSchema.parse(rule)),
    flags: [
      ...blocked.flatMap((rows) => flagFor(history, "blocked", rows)),
      ...disputed.flatMap(({ draft, replayed }) => flagFor(history, "disagreement", replayed.evidence, draft)),
      ...flagFor(history, "ambiguous", unexplained),
    ],
    unexplained,
  };
}

/** The decisions that can teach something, and what their reasons speak of. */
function evidenceIn(history: History, readings: Options["readings"]) {
  const reading = (row: number) => readings?.get(history.about(row).reason ?? "");
  const mentions = (row: number) => {
    const read = reading(row)?.facts;
    return read ? [...new Set([...history.mentions(row), ...read])] : history.mentions(row);
  };
  return {
    history,
    mentions,
    rows: keep(history.rows, (row) => history.counts(row) && !reading(row)?.oneOff),
  };
}

/** What new rules could advise: only a decision that some new correction asks for is worth a search. */
function adviceOn(list: RuleList, fresh: Rows) {
  const { history } = list.problem;
  const decisionOf = (row: number) => history.decided(row).decision;
  const asked = new Map(tally(list.unexplained(fresh), decisionOf));
  const rows = keep(list.unexplained(), (row) => asked.has(decisionOf(row)));
  return adviceFor(history, list.proposals, rows);
}

function candidatesOf(list: RuleList, existing: ExistingLessons, beside?: Beside): Candidate[] {
  for (const rule of list.rules.filter(({ changed }) => changed)) list.replace(rule, shape(list.taskOf(rule), rule));
  const idOf = (rule: Rule) => rule.origin?.id ?? `new ${list.rules.indexOf(rule)}`;
  const drafts = standAlone(list, idOf);
  if (beside) for (const draft of drafts.values()) if (draft.action.decision) draft.overrides.push(beside.table.id);
  return [...drafts].map(([rule, draft]) => ({
    id: idOf(rule),
    revises: rule.origin?.id,
    draft,
    replayed: existing.replayOf(draft, idOf(rule)),
  }));
}
