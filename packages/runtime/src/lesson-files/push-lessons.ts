import { isDeepStrictEqual } from "node:util";
import type { ParsedInput, PlannedChange } from "@overrule/client";
import { type Draft, describeReplay, formOf, OverruleError, sentencesOf } from "@overrule/core";
import { record } from "../audit/record.ts";
import type { Context } from "../context.ts";
import { erasableTextOf } from "../forms/index.ts";
import { approve } from "../lessons/approve.ts";
import { cautionsOn } from "../lessons/cautions.ts";
import { end } from "../lessons/end.ts";
import { propose } from "../lessons/propose.ts";
import { replayOn, type Trial, trialFor } from "../lessons/trial.ts";
import { asVersion, type VersionRow } from "../lessons/versions.ts";
import { viewLesson } from "../lessons/view.ts";
import { describeDrift, PUSHED } from "./audit-trail.ts";
import { isInSync, isPersonal, type Pair, pairLessons } from "./pair.ts";
import { isInOwnWords } from "./pull.ts";

export type Push = ParsedInput<"POST /v1/lesson-files/push">;

interface Step {
  pair: Pair;
  planned: PlannedChange;
  /** The version to approve or withdraw. */
  row?: VersionRow;
}

function stepsFor(trial: Trial, pairs: Pair[], force: boolean) {
  const { spec } = trial.kind;
  const filed = pairs.filter(({ file }) => file);
  const names = new Set(filed.map(({ name }) => name as string));
  const nameOf = new Map(filed.flatMap(({ id, name = "" }) => (id === undefined ? [] : [[id, name] as const])));
  return pairs.flatMap((pair): Step[] => {
    const { file, wanted, inForce } = pair;
    const isSame = isInSync(pair, nameOf, names);
    if (inForce?.status === "active" ? isSame || (!file && isPersonal(inForce)) : !file) return [];
    const change = !file ? "remove" : isSame ? "renew" : !wanted ? "skip" : inForce ? "change" : "add";
    const lesson = wanted ?? file?.lesson ?? (inForce as VersionRow).content;
    const isWithheld = file ? file.withheld : isInOwnWords(pair, inForce as VersionRow);
    // Only a new version replaces a reviewer's pending edit.
    const drift = pair.drift.findLast(
      ({ event }) => event !== "lesson.proposed" || change === "change" || change === "add",
    );
    const message = drift && `Lesson ${pair.id} has a change that the folder has not pulled: ${describeDrift(drift)}.`;
    const planned: PlannedChange = {
      name: pair.name ?? (pair.id as string),
      kind: spec.name,
      id: pair.id ?? null,
      change,
      title: isWithheld ? `A ${formOf(lesson)} lesson whose text is withheld` : sentencesOf(spec, lesson).title,
      details: change === "skip" ? ["Its text is not stored here. Write it in the file to add the lesson."] : [],
      replay: null,
      problem: message && !force && change !== "skip" ? { code: "conflict", message } : null,
    };
    if (change === "skip" && lesson.level === "gate")
      planned.problem = {
        code: "gate_withheld",
        message: "It is a gate whose text is not stored here, so it would stop nothing. Write the text in the file.",
      };
    if (message && force && change !== "skip") planned.details.push(`Overwritten: ${message}`);
    return [{ pair, planned, row: change === "remove" || change === "renew" ? inForce : undefined }];
  });
}

/** The title of a note that another contradicts may be a person's own words, and a plan is often printed in a public log. */
const withoutTitle = (message: string) => message.replace(/ \(.*\)/s, "");

/** Runs one part of a step. A refusal is noted on the step, so that the plan shows every problem at once. */
async function attempt(step: Step, work: () => Promise<unknown>) {
  try {
    await work();
  } catch (error) {
    if (!OverruleError.is(error) || error.status >= 500) throw error;
    const { code, message, field } = error;
    const told = code === "contradiction" ? withoutTitle(message) : message;
    step.planned.problem ??= { code, message: told.replace(/^lesson(\.\w+)+: /, ""), field };
    step.row = undefined;
  }
}

function noteReplay(trial: Trial, step: Step, row: VersionRow) {
  const { summary } = replayOn(trial, row);
  const { verdict, fixed, broken, notes } = summary;
  const why = verdict === "pass" || step.planned.change === "remove" ? "" : ` ${notes[0] ?? ""}`;
  step.planned.replay = { verdict, fixed, broken, text: `It ${describeReplay(summary)}.${why}`.trim() };
  return step.planned.replay;
}

/** Proposes each new version, after the new lessons that it overrides. */
async function proposeAll(
  context: Context,
  steps: Step[],
  pairs: Pair[],
  input: Push,
  newId: (name: string) => string,
) {
  const idOf = new Map(pairs.flatMap(({ file, id }) => (file && id !== undefined ? [[file.name, id] as const] : [])));
  const personal = new Set(pairs.flatMap(({ id, inForce }) => (inForce && isPersonal(inForce) ? [id] : [])));
  const waiting = new Map(
    steps.flatMap((step) => (["add", "change"].includes(step.planned.change) ? [[step.planned.name, step]] : [])),
  );

  async function proposeOne(step: Step) {
    const { pair, planned } = step;
    const wanted = pair.wanted as Draft;
    waiting.delete(planned.name);
    for (const name of wanted.overrides) {
      const other = waiting.get(name);
      if (other) await proposeOne(other);
    }
    await attempt(step, async () => {
      const isInCycle = (name: string) =>
        !idOf.has(name) && steps.some((one) => one.planned.name === name && one.pair.wanted && !one.planned.problem);
      const cycle = wanted.overrides.find(isInCycle);
      if (cycle)
        throw new OverruleError(422, "invalid_lesson", `It and ${cycle} override each other.`, "lesson.overrides");
      const overrides = [
        ...wanted.overrides.flatMap((name) => idOf.get(name) ?? []),
        ...(pair.inForce?.content.overrides.filter((id) => personal.has(id)) ?? []),
      ];
      const { row } = await propose(context, {
        kind: planned.kind,
        lesson: { ...wanted, overrides },
        revises: pair.id,
        newId: pair.id === undefined ? newId(planned.name) : undefined,
        as: input.author ?? input.as,
      });
      if (pair.id !== undefined ? row.id !== pair.id : [...idOf.values()].includes(row.id))
        throw new OverruleError(422, "duplicate", `It is the same as lesson ${row.id}. Delete one of the two.`);
      if (!isDeepStrictEqual(erasableTextOf(row.content), erasableTextOf(wanted)))
        throw new OverruleError(422, "personal_data", "Its text holds a name or other personal data. Reword it.");
      idOf.set(planned.name, row.id);
      planned.id = row.id;
      step.row = row;
      const wasWithheld = pair.versions.some((one) => one !== row && isInOwnWords(pair, one));
      if (!pair.file?.withheld && !wasWithheld)
        planned.details.push(...(await viewLesson(context, row)).sentences.difference);
    });
  }
  for (const step of waiting.values()) await proposeOne(step);
}

/**
 * Approves in rounds. A lesson can fail its replay until another one overrides it, so those that fail are replayed
 * again once the others are active.
 */
async function approveAll(context: Context, kind: string, steps: Step[], { as, qualified }: Push) {
  const approveSteps = (batch: Step[]) =>
    approve(context, {
      lessons: batch.flatMap(({ row, planned: { replay } }) =>
        row && replay ? { id: row.id, version: row.version, status: row.status, replay } : [],
      ),
      lawful: true,
      acceptThin: true,
      as,
      qualified,
    });
  let waiting = steps.filter(({ row, planned }) => row && planned.change !== "remove");
  while (waiting.length > 0) {
    const trial = await trialFor(context, kind);
    const failing = new Set(
      waiting.filter((step) => noteReplay(trial, step, step.row as VersionRow).verdict === "fail"),
    );
    const batch = failing.size === waiting.length ? waiting : waiting.filter((step) => !failing.has(step));
    await approveSteps(batch).catch(async (error) => {
      if (!OverruleError.is(error)) throw error;
      for (const step of batch) await attempt(step, () => approveSteps([step]));
    });
    waiting = batch === waiting ? [] : [...failing];
  }
}

/** Makes one kind's active lessons equal to its files, by the same steps and guards as in the console. */
export async function pushLessons(context: Context, kind: string, input: Push, newId: (name: string) => string) {
  const before = await trialFor(context, kind);
  const { pairs } = await pairLessons(context, before, input.files, input.pulls);
  const steps = stepsFor(before, pairs, input.force);
  const removals = steps.filter(({ planned }) => planned.change === "remove");
  for (const step of removals) noteReplay(before, step, step.row as VersionRow);
  for (const { row } of removals) if (row) await end(context, "withdraw", { ...row, as: input.as });
  await proposeAll(context, steps, pairs, input, newId);
  await approveAll(context, kind, steps, input);

  const after = steps.length > removals.length ? await trialFor(context, kind) : undefined;
  for (const { pair, planned, row } of steps) {
    if (!row) continue;
    for (const { code, message } of after && pair.file ? cautionsOn(after, asVersion(row)) : [])
      planned.details.push(code === "contradicts_note" ? withoutTitle(message) : message);
    await record(context, PUSHED, {
      lesson: row.id,
      version: row.version,
      file: pair.name ?? null,
      hasText: Number(pair.file?.withheld === false && erasableTextOf(row.content) !== null),
      forced: Number(input.force && pair.drift.length > 0),
    });
  }
  const changed = new Set(steps.map(({ pair }) => pair));
  return {
    changes: steps.map(({ planned }) => planned),
    unchanged: pairs.filter((pair) => pair.file && !changed.has(pair)).length,
  };
}
