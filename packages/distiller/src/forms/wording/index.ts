import { guard, isEdited } from "@overrule/core";
import type { Learner } from "../form.ts";
import { editsIn, learnPhrases } from "./learn-phrases.ts";
import { proposeGuidance } from "./propose-guidance.ts";

export const wording: Learner = {
  pass: {
    isTriggeredBy: isEdited,
    propose: proposeGuidance,
    learnOffline: (history) =>
      learnPhrases(history, [], editsIn(history)).filter(({ draft }) => !guard(history.kind, draft)),
  },
};
