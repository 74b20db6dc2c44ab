import type { Handlers } from "../context.ts";
import { consentOf, requireSignedIn } from "../privacy/consent.ts";
import { instructionsBy } from "./own.ts";
import { storeInstruction } from "./store.ts";

export const instructionRoutes: Handlers<"instructions"> = {
  "POST /v1/instructions": async (context, input) => ({ instruction: await storeInstruction(context, input) }),

  "GET /v1/instructions/mine": async (context, expected) => {
    const { session } = context.caller;
    requireSignedIn(context.caller, expected);
    return {
      mayTeach: !!session?.staff && (await consentOf(context)).capturing,
      instructions: session ? await instructionsBy(context, session.person) : [],
    };
  },
};
