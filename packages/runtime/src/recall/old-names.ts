// An app may still use a kind's old names, as during a rolling deployment. Without these wrappers, a gate on a renamed
// tool would not see its calls.
import { renameCase, withCallersNames } from "@overrule/core";
import type { Context, Handlers } from "../context.ts";
import { recallDataOf } from "./cache.ts";

type Recall = Handlers<"recall">["POST /v1/recall"];
type Check = Handlers<"check">["POST /v1/check"];

const specOf = async (context: Context, name: string) =>
  (await recallDataOf(context)).kinds.find(({ spec }) => spec.name === name)?.spec;

export const recallingOldNames =
  (recall: Recall): Recall =>
  async (context, input) => {
    const spec = await specOf(context, input.kind);
    return recall(context, spec ? renameCase(spec, input) : input);
  };

export const checkingOldNames =
  (check: Check): Check =>
  async (context, input) => {
    const spec = await specOf(context, input.kind);
    if (!spec?.renamed) return check(context, input);
    const checked = await check(context, renameCase(spec, input));
    const { advice } = checked;
    if (advice?.action && input.proposed) advice.action = withCallersNames(spec, advice.action, input.proposed);
    return checked;
  };
