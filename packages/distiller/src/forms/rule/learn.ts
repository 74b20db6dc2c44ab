import {
  type Draft,
  draftSchema,
  formOf,
  type History,
  isAbsent,
  isEmptiedIn,
  isWorthProposing,
  keep,
  lookUp,
  outdatedRows,
  type Reach,
  type Rows,
  settledByEdits,
  tally,
  unaidedProposals,
  union,
} from "@overrule/core";
import { derivedFeatures } from "../../derived/features.ts";
import type { Options } from "../../learn.ts";
import { cautionsFor } from "../../lessons/cautions.ts";
import { personalPatterns } from "../../lessons/disagreements.ts";
import { existingRules, reviseTouched } from "../../lessons/existing-rules.ts";
import { flagFor, forbidden } from "../../lessons/flags.ts";
import { addFromReasons } from "../../lessons/from-one-reason.ts";
import { type Candidate, ExistingLessons, type Known } from "../../lessons/known.ts";
import { yieldToRefusals } from "../../lessons/refusals.ts";
import { outdatedBy, reviseFailing } from "../../lessons/revise-failing.ts";
import { shape } from "../../lessons/shape.ts";
import { standAlone } from "../../lessons/stand-alone.ts";
import { decisionsFor, editsFor, isChanged, learnableParameters, settableParameters } from "../../search/advice.ts";
import { type Feature, featuresOf } from "../../search/features.ts";
import { fit, setAsideBarred } from "../../search/fit.ts";
import { type Rule, RuleList } from "../../search/rule-list.ts";
import type { Beside } from "../table/learn.ts";
import { bearsOn, revises, type Subproblem, subproblemsOf } from "./subproblems.ts";

/** A table's key may also be used in rule conditions, if it has at most this many values. */
const FEW_VALUES = 100;

/** What learning one subproblem gave. */
interface Findings {
  list: RuleList;
  revisions: Candidate[];
  candidates: Candidate[];
  barred: Draft[];
}

export function learnRules(
  history: History,
  known: readonly Known[],
  { fresh = history.rows, readings }: Options,
  beside?: Beside,
) {
  const existing = new ExistingLessons(history, known);
  const proposals = beside?.proposals ?? unaidedProposals(history, [...existing.active, ...existing.failing]);
  const whole = new RuleList({ ...evidenceIn(history, readings), features: [] }, proposals);
  const blocked = forbidden(history);
  for (const rows of [...blocked, ...settledByEdits(history, known)]) whole.ignore(rows);
  whole.ignore(Int32Array.from(outdatedRows(history, known, ...existing.failing)));

  const storedFeatures = new Map<Subproblem["given"], Feature[]>();
  let deciding: Reach[] = [];
  const findings = subproblemsOf(history, proposals, whole.problem.rows).map((part, index) => {
    // The subproblem of the decision comes first, and has all of a tool's rows.
    const stored =
      storedFeatures.get(part.given) ??
      featuresOf(history, part).filter(({ fact, size }) => fact !== beside?.table.table.key || size <= FEW_VALUES);
    storedFeatures.set(part.given, stored);
    const list = new RuleList({ ...whole.problem, ...part, features: stored }, proposals);
    // A refusal or another tool beats an edit, so the calls that those decide say nothing about edits.
    if (history.kind.agent && part.parameter !== undefined)
      for (const lesson of deciding) list.ignore(history.select(lesson, part.rows));
    const found = learnSubproblem(list, part, { existing, fresh, beside, prefix: `new ${index}` });
    if (part.parameter === undefined)
      deciding = [
        ...list.rules.filter(({ changed }) => !changed),
        ...found.candidates.flatMap(({ draft, replayed }) => (replayed.summary.verdict === "pass" ? draft : [])),
      ];
    return found;
  });
  const candidates = findings.flatMap((found) => found.candidates);
  const onDecisions = findings.map(({ list }) => list).filter(({ problem }) => problem.parameter === undefined);
  const unexplainedRows = () =>
    [...findings.map(({ list }) => list.unexplained()), unlearnableEdits(whole)].reduce(union);

  const asCandidate = (prefix: string) => (draft: Draft, index: number) => ({
    id: `${prefix} ${index}`,
    draft,
    replayed: existing.replayOf(draft, ""),
  });
  // An agent's lessons refuse calls and require steps as ordinary rules.
  const cautions = (history.kind.agent ? [] : onDecisions)
    .flatMap((list) => cautionsFor(list, existing.active, fresh, unexplainedRows()))
    .map(asCandidate("caution"))
    .filter(({ draft, replayed }) => draft.steps.length > 0 || replayed.summary.verdict === "pass");
  const personal = onDecisions.flatMap((list) => personalPatterns(list, fresh)).map(asCandidate("personal"));
  const disputed = [...candidates, ...personal].filter(({ replayed }) => replayed.summary.disputed);

  const all = [...findings.flatMap(({ revisions }) => revisions), ...candidates, ...cautions].filter(
    ({ draft, replayed }) =>
      replayed.summary.verdict !== "fail" &&
      isWorthProposing(history, draft, replayed.evidence, whole.problem.mentions),
  );
  const accountedFor = new Set([...all, ...disputed].flatMap(({ replayed }) => [...replayed.evidence]));
  const inTable = beside && lookUp(history, beside.table.table);
  if (inTable)
    for (const row of history.rows) if (inTable(row) === history.decided(row).decision) accountedFor.add(row);
  for (const { list } of findings) list.rules = list.rules.filter(({ origin }) => origin);
  const unexplained = keep(unexplainedRows(), (row) => history.proposed[row] !== null && !accountedFor.has(row));
  return {
    ...existing.reconcile(all),
    found: candidates,
    barred: findings.flatMap(({ barred }) => barred),
    flags: [
      ...blocked.flatMap((rows) => flagFor(history, "blocked", rows)),
      ...disputed.flatMap(({ draft, replayed }) => flagFor(history, "disagreement", replayed.evidence, draft)),
      ...flagFor(history, "ambiguous", unexplained),
    ],
    unexplained,
  };
}

/** Edits of a text, or of an argument that is not stored. No lesson can make them, but a reviewer should hear of them. */
function unlearnableEdits({ problem: { history, rows }, proposals }: RuleList) {
  const settable = new Set(["decision", ...settableParameters(history)]);
  const learnable = new Set(learnableParameters(history));
  if (!history.kind.agent && settable.size > history.kind.parameters.length) return new Int32Array();
  const isEdited = (row: number, name: string) =>
    !settable.has(name) &&
    !(learnable.has(name) && (isAbsent(history.decided(row)[name]) || isEmptiedIn(history.decided(row), name))) &&
    proposals[row]?.[name] !== undefined &&
    isChanged(history, proposals, name, row);
  return keep(
    rows,
    (row) => history.isAccepted(row) && Object.keys(history.decided(row)).some((name) => isEdited(row, name)),
  );
}

interface Context {
  existing: ExistingLessons;
  fresh: Rows;
  beside?: Beside;
  /** The prefix of its new lessons' temporary ids. */
  prefix: string;
}

/** Revises the lessons of one subproblem, and fits new ones beside them. `list` starts with only the stored facts. */
function learnSubproblem(list: RuleList, part: Subproblem, context: Context): Findings {
  const { existing, fresh, beside } = context;
  list.rules = existingRules(list, existing, fresh).filter(
    ({ origin }) => origin && bearsOn(part, origin) && !beside?.table.overrides.includes(origin.id),
  );
  const failing = existing.failing.filter((lesson) => formOf(lesson) === "rule" && revises(part, lesson));
  const hasNews = failing.length > 0 || list.unexplained(fresh).length > 0;
  const stored = list.problem.features;
  const features = [...stored, ...(hasNews ? derivedFeatures(list, stored, [...list.rules, ...failing]) : [])];
  list.problem = { ...list.problem, features: features.filter(({ barred }) => !barred) };

  const revisions = failing.flatMap((lesson) => reviseFailing(list, existing, lesson) ?? []);
  const barredFeatures = features.filter((feature) => feature.barred);
  const barred = barredFeatures.length > 0 ? setAsideBarred(list, adviceOn(list, fresh), barredFeatures) : [];
  reviseTouched(list, fresh, (lesson) => revises(part, lesson));

  const startingRules = [...list.rules];
  const propose = () => {
    list.rules = [...startingRules];
    const advice = adviceOn(list, fresh);
    fit(list, advice);
    addFromReasons(list, list.unexplained(), advice);
    return candidatesOf(list, context);
  };
  let candidates = propose();
  const outdated = candidates
    .map(({ draft, replayed }) => outdatedBy(list, draft, replayed.turnedAgainstAt))
    .filter((rows) => rows.length > 0);
  for (const rows of outdated) list.ignore(rows);
  if (outdated.length > 0) candidates = propose();
  return {
    list,
    revisions,
    candidates,
    barred: barred.map((rule) => draftSchema.parse({ ...rule, trigger: [...part.given, ...rule.trigger] })),
  };
}

/** The training rows, and the facts that their reasons mention. */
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
  const { history, parameter } = list.problem;
  const decisionOf = (row: number) => history.decided(row).decision;
  const asked = new Map(tally(list.unexplained(fresh), decisionOf));
  const rows = keep(list.unexplained(), (row) => asked.has(decisionOf(row)));
  return parameter === undefined
    ? decisionsFor(history, list.proposals, rows)
    : editsFor(history, list.proposals, parameter, rows);
}

function candidatesOf(list: RuleList, { existing, beside, prefix }: Context): Candidate[] {
  for (const rule of list.rules.filter(({ changed }) => changed)) list.replace(rule, shape(list.taskOf(rule), rule));
  const idOf = (rule: Rule) => rule.origin?.id ?? `${prefix}.${list.rules.indexOf(rule)}`;
  const drafts = standAlone(list, idOf);
  if (list.problem.history.kind.agent) yieldToRefusals(list, drafts, idOf);
  if (beside) for (const draft of drafts.values()) if (draft.action.decision) draft.overrides.push(beside.table.id);
  return [...drafts].map(([rule, draft]) => ({
    id: idOf(rule),
    revises: rule.origin?.id,
    draft,
    replayed: existing.replayOf(draft, idOf(rule)),
  }));
}
