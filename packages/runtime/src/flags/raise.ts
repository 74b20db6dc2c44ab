import { createHash } from "node:crypto";
import {
  type Block,
  blockOnLimit,
  blockOnReasons,
  type Draft,
  describeAction,
  describeConditions,
  evaluateAll,
  type FlagInput,
  guard,
  type History,
  MAX_FLAGGED,
  namesInLimits,
  outcomesOf,
  sentencesOf,
  validateLesson,
} from "@overrule/core";
import { flags } from "@overrule/db";
import { counted } from "@overrule/language";
import { and, eq } from "drizzle-orm";
import { record } from "../audit/record.ts";
import type { Context } from "../context.ts";
import { replayDraft, type Trial } from "../lessons/trial.ts";

type Finding = Pick<typeof flags.$inferInsert, "type" | "cause" | "message" | "count" | "traceIds" | "lesson">;

export const flagId = (kind: string, type: Finding["type"], subject: unknown) =>
  createHash("sha256")
    .update(JSON.stringify([kind, type, subject]))
    .digest("hex")
    .slice(0, 16);

/** Creates or updates a flag. There is one flag for each `subject`. */
export async function raise(context: Context, kind: string, subject: unknown, finding: Finding) {
  const { db, tenant, now } = context;
  const id = flagId(kind, finding.type, subject);
  const itself = and(eq(flags.tenant, tenant), eq(flags.id, id));
  const [known] = await db.select({ count: flags.count }).from(flags).where(itself);
  if (known) {
    await db
      .update(flags)
      .set({ ...finding, ...(finding.count > known.count && { at: now }) })
      .where(itself);
  } else {
    await db.insert(flags).values({ ...finding, tenant, id, kind, at: now });
    await record(context, `flag.${finding.type}`, { flag: id, kind, cause: finding.cause });
  }
}

const newest = (history: History, rows: Int32Array, count = MAX_FLAGGED) =>
  [...rows.subarray(-count)].map(history.idOf);

export const raiseBlocked = (context: Context, history: History, block: Block, rows: Int32Array, count = rows.length) =>
  raise(context, history.kind.name, block.message, {
    type: "blocked",
    ...block,
    count,
    traceIds: newest(history, rows),
  });

async function raiseDisagreement(context: Context, trial: Trial, lesson: Draft) {
  const { history } = trial;
  const { kind } = history;
  if (validateLesson(kind, lesson) || guard(kind, lesson)) return;
  const { summary, evidence } = replayDraft(trial, lesson);
  if (!summary.disputed) return;
  const matching = history.select(lesson);
  const { here } = outcomesOf(history, { ...lesson, id: "", version: 0 }, matching, []);
  const against = matching.filter((row) => here.after(row) === false);
  const [some, others] = [evidence, against].map((rows) => counted(rows.length, "time"));
  const when = lesson.trigger.length > 0 ? `When ${describeConditions(kind, lesson.trigger)}, some` : "Some";
  // Identifies the flag by fact names alone: both sides of a disagreement read the same facts, and
  // thresholds move as cases arrive.
  const facts = [...new Set(lesson.trigger.map(({ fact }) => fact).filter((fact) => fact !== kind.stakes))].sort();
  await raise(context, kind.name, facts, {
    type: "disagreement",
    cause: "people_disagree",
    message: kind.agent
      ? `People disagree on this: “${sentencesOf(kind, lesson).title}”. Some decided that way (${some}) and others did not (${others}).`
      : `${when} people ${describeAction(kind, lesson.action)} (${some}) and others do not (${others}).`,
    lesson,
    count: evidence.length + against.length,
    traceIds: [evidence, against].flatMap((rows) => newest(history, rows, MAX_FLAGGED / 2)),
  });
}

const unexplainedMessage = (count: number) =>
  `No lesson explains ${counted(count, "correction")}: the reasons name no declared fact, or like cases were decided otherwise.`;

/** Returns why nothing may be learned from a decision, or undefined if learning is allowed. */
function blockOnDecision(history: History, row: number) {
  const { kind } = history;
  const { trait } = history.about(row);
  const limit = kind.limits.find(
    ({ never, when }) =>
      never === history.decided(row)?.decision && evaluateAll(when, history.values(row, namesInLimits(kind))) === true,
  );
  return trait ? blockOnReasons(trait) : limit && blockOnLimit(kind, limit);
}

/**
 * Raises the flags that a distiller reports. The runtime writes each message itself, and drops
 * reports that it cannot confirm.
 */
export async function raiseReported(context: Context, trial: Trial, reports: readonly FlagInput[]) {
  const { history } = trial;
  const kind = history.kind.name;
  for (const { type, lesson, count: reported, traceIds } of reports) {
    const rows = Int32Array.from(traceIds.flatMap((id) => history.rowOf(id) ?? []));
    const [first] = rows;
    if (first === undefined) continue;
    const count = Math.max(rows.length, reported - traceIds.length + rows.length);
    const block = type === "blocked" && blockOnDecision(history, first);
    if (block) await raiseBlocked(context, history, block, rows, count);
    if (type === "disagreement" && lesson) await raiseDisagreement(context, trial, lesson);
    if (type === "ambiguous") {
      const message = unexplainedMessage(count);
      await raise(context, kind, null, { type, cause: "unexplained", message, count, traceIds: newest(history, rows) });
    }
  }
  if (!reports.some(({ type }) => type === "ambiguous")) {
    await context.db
      .delete(flags)
      .where(and(eq(flags.tenant, context.tenant), eq(flags.kind, kind), eq(flags.type, "ambiguous")));
  }
}

/**
 * Removes from a kind's flags the decisions that have since been undone or marked as one-offs or
 * not evidence. Deletes flags with no decisions left, and disagreements that newer decisions have
 * settled.
 */
export async function dropSettled({ db, tenant }: Context, trial: Trial) {
  const ofKind = and(eq(flags.tenant, tenant), eq(flags.kind, trial.kind.spec.name));
  for (const flag of await db.select().from(flags).where(ofKind)) {
    const itself = and(ofKind, eq(flags.id, flag.id));
    const traceIds = flag.traceIds.filter(
      (id) => (trial.history.rowOf(id) ?? trial.history.instructionRowOf(id)) !== undefined,
    );
    const gone = flag.traceIds.length - traceIds.length;
    const isSettled =
      flag.type === "disagreement" && !(flag.lesson && replayDraft(trial, flag.lesson).summary.disputed);
    if (isSettled || (gone > 0 && traceIds.length === 0)) await db.delete(flags).where(itself);
    else if (gone > 0) {
      const count = Math.max(traceIds.length, flag.count - gone);
      const message = flag.type === "ambiguous" ? unexplainedMessage(count) : flag.message;
      await db.update(flags).set({ traceIds, count, message }).where(itself);
    }
  }
}
