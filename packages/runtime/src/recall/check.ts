import type { Handlers } from "../context.ts";
import { recallDataOf } from "./cache.ts";
import { questionOf } from "./question.ts";

export const checkRoutes: Handlers<"check"> = {
  "POST /v1/check": async (context, { proposed, tools, ...input }) => {
    const { kind, facts, asking, notes } = await questionOf(context, { ...input, facts: input.facts ?? {} }, proposed);
    return { ...kind.check(input.facts ? facts : undefined, { proposed, tools }, asking), ...notes };
  },

  "GET /v1/check/levels": async (context) => {
    const { kinds } = await recallDataOf(context);
    return { kinds: kinds.map(({ spec, enforcement }) => ({ kind: spec.name, ...enforcement })) };
  },
};
