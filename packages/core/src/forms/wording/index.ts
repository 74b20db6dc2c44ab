import type { LessonForm } from "../form.ts";
import { conflictWithWording } from "./conflict.ts";
import { describeWording, diagnoseWording } from "./describe.ts";
import { guardWording } from "./guard.ts";
import { replayWording } from "./replay.ts";
import type { WordingFields } from "./schema.ts";
import { validateWording } from "./validate.ts";

/** How to write a kind's draft, such as a reply to a customer. Its words are in the lesson's `guidance`. */
export const wording: LessonForm<WordingFields> = {
  affectsAction: false,
  validate: validateWording,
  guard: guardWording,
  describe: describeWording,
  diagnose: diagnoseWording,
  adviceKey: ({ guidance }) => guidance,
  conflict: conflictWithWording,
  replay: replayWording,
};
