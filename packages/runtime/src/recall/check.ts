import { type Action, actionSchema, adviceOn, agentAction, describeIssues, OverruleError } from "@overrule/core";
import type { Handlers } from "../context.ts";
import { recallDataOf } from "./cache.ts";
import { checkingOldNames } from "./old-names.ts";
import { questionOf } from "./question.ts";

function asCall(proposed: object): Action {
  const { data, error } = actionSchema.safeParse(proposed);
  if (error) throw new OverruleError(422, "invalid_input", `proposed: ${describeIssues(error)}`, "proposed");
  return data;
}

export const checkRoutes: Handlers<"check"> = {
  "POST /v1/check": checkingOldNames(async (context, { proposed, tools, known = [], firstAttempt, ...input }) => {
    const { kind, facts, asking, notes } = await questionOf(
      context,
      { ...input, facts: input.facts ?? {}, called: tools },
      proposed,
    );
    const first = firstAttempt && {
      proposed: firstAttempt.proposed,
      facts: firstAttempt.facts && (await questionOf(context, { ...input, facts: firstAttempt.facts })).facts,
    };
    const checked = { ...kind.check(input.facts ? facts : undefined, { proposed, tools }, asking, first), ...notes };
    if (!kind.spec.agent || !proposed) return checked;
    const call = asCall(proposed);
    const recall = kind.recall(facts, { ...asking, proposed: agentAction(kind.spec, call) });
    const told = known.length > 0 ? kind.lessons.filter(({ id }) => known.some((ref) => ref.id === id)) : [];
    return { ...checked, advice: adviceOn(kind.spec, facts, call, recall, told) };
  }),

  "GET /v1/check/levels": async (context) => {
    const { kinds } = await recallDataOf(context);
    return { kinds: kinds.map(({ spec, enforcement }) => ({ kind: spec.name, ...enforcement })) };
  },
};
