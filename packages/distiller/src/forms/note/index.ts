import type { Learner } from "../form.ts";
import { proposeNotes } from "./propose-notes.ts";

export const note: Learner = {
  pass: { isTriggeredBy: ({ instruction }) => !!instruction, isTriggeredByLoss: true, propose: proposeNotes },
};
