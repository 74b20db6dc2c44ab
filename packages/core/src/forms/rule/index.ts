import type { LessonForm } from "../form.ts";
import { conflictWithRule } from "./conflict.ts";
import { describeRule, diagnoseRule } from "./describe.ts";
import { replayRule } from "./replay.ts";
import { validateRule } from "./validate.ts";

/** One piece of advice for every case that meets its conditions: an action, steps to take, or what to avoid. */
export const rule: LessonForm = {
  affectsAction: true,
  validate: validateRule,
  describe: describeRule,
  diagnose: diagnoseRule,
  conflict: conflictWithRule,
  replay: replayRule,
};
