import type { LessonFile, RouteOutput } from "@overrule/client";
import { OverruleError } from "@overrule/core";
import { requireReviewer, reviewerOf } from "../access/reviewer.ts";
import type { Context, Handlers } from "../context.ts";
import { lastLessonNumber, numberIn, usedLessonIds } from "../lessons/ids.ts";
import { changingLessons } from "../lessons/versions.ts";
import { createHistories } from "../traces/histories.ts";
import { VIA_PUSH } from "./audit-trail.ts";
import { pull } from "./pull.ts";
import { pushKind } from "./push-kinds.ts";
import { type Push, pushLessons } from "./push-lessons.ts";

type Plan = RouteOutput<"POST /v1/lesson-files/push">;

/** Thrown to roll the transaction back, with the plan that it produced. */
class NotApplied extends Error {
  constructor(readonly plan: Plan) {
    super("The push was not applied.");
  }
}

function requireValidFiles({ files, kinds }: Push) {
  const names = new Set<string>();
  for (const [index, { name, kind, lesson }] of files.entries()) {
    const refusal = (field: string, problem: string) =>
      new OverruleError(422, "invalid_input", `files[${index}].${field}: ${problem}.`, `files[${index}].${field}`);
    if (names.has(name.toLowerCase())) throw refusal("name", `two files are named "${name}"`);
    if (!kinds.some((spec) => spec.name === kind)) throw refusal("kind", `"${kind}" is not among the kinds`);
    if (lesson.scope.type === "person") throw refusal("lesson.scope", "a file cannot be for one person");
    names.add(name.toLowerCase());
  }
}

/** Returns the function that gives a new lesson its id: its file's name, unless another lesson has had that id. */
async function idAllocator(context: Context, files: readonly LessonFile[]) {
  const used = new Set((await usedLessonIds(context)).map((id) => id.toLowerCase()));
  let last = files.reduce((most, { name }) => Math.max(most, numberIn(name)), await lastLessonNumber(context));
  const isPreferenceId = (name: string) => /^P[0-9a-f]{10}$/.test(name);
  return (name: string) => (used.has(name.toLowerCase()) || isPreferenceId(name) ? `L${++last}` : name);
}

/** A dry run makes every change too, and is then rolled back, so its plan is exactly what a push would do. */
async function push(outer: Context, given: Push) {
  requireValidFiles(given);
  const input = given.dryRun && !outer.caller.session ? { ...given, as: given.as ?? "(dry run)" } : given;
  try {
    return await changingLessons({ ...outer, audited: VIA_PUSH }, async (locked) => {
      await requireReviewer(locked, input.as);
      await reviewerOf(locked, input.author);
      const plan: Plan = { applied: false, kinds: [], changes: [], unchanged: 0 };
      for (const spec of input.kinds) plan.kinds.push(...(await pushKind(locked, spec, input)));
      // Histories are cached by the kind's version, and a version that is rolled back gives up its number.
      const context = plan.kinds.some(({ isChanged }) => isChanged)
        ? { ...locked, histories: createHistories() }
        : locked;
      const newId = await idAllocator(context, input.files);
      for (const { name } of input.kinds) {
        const { changes, unchanged } = await pushLessons(context, name, input, newId);
        plan.changes.push(...changes);
        plan.unchanged += unchanged;
      }
      if (input.dryRun || plan.changes.some(({ problem }) => problem)) throw new NotApplied(plan);
      return { ...plan, applied: true };
    });
  } catch (error) {
    if (error instanceof NotApplied) return error.plan;
    throw error;
  }
}

export const lessonFileRoutes: Handlers<"lesson-files"> = {
  "POST /v1/lesson-files/pull": pull,
  "POST /v1/lesson-files/push": push,
};
