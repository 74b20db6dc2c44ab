import { renameCase, withCallersNames } from "@overrule/core";
import type { Context, Handlers } from "../context.ts";
import { recallDataOf } from "./cache.ts";

type Asking = Pick<Handlers<"recall"> & Handlers<"check">, "POST /v1/recall" | "POST /v1/check">;

const specOf = async (context: Context, name: string) =>
  (await recallDataOf(context)).kinds.find(({ spec }) => spec.name === name)?.spec;

/**
 * Lets an app that still uses a kind's old names recall and check, as during a rolling deployment. Otherwise a gate on
 * a renamed tool would not see its calls.
 */
export const acceptingOldNames = ({ "POST /v1/recall": recall, "POST /v1/check": check }: Asking): Asking => ({
  "POST /v1/recall": async (context, input) => {
    const spec = await specOf(context, input.kind);
    return recall(context, spec ? renameCase(spec, input) : input);
  },
  "POST /v1/check": async (context, input) => {
    const spec = await specOf(context, input.kind);
    if (!spec?.renamed) return check(context, input);
    const checked = await check(context, renameCase(spec, input));
    const { advice } = checked;
    if (advice?.action && input.proposed) advice.action = withCallersNames(spec, advice.action, input.proposed);
    return checked;
  },
});
