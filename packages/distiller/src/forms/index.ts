import type { FormName } from "@overrule/core";
import type { Learner } from "./form.ts";
import { note } from "./note/index.ts";
import { wording } from "./wording/index.ts";

export const learners: Record<FormName, Learner> = { rule: { isTitledByModel: true }, table: {}, wording, note };

export const passes = Object.values(learners).flatMap(({ pass }) => pass ?? []);
