import type { WordingFields } from "@overrule/core";
import type { FormHandler } from "../form.ts";
import { admitGuidance } from "./admit.ts";

export const wording: FormHandler<WordingFields> = {
  admit: admitGuidance,
  // The words go in the version's `guidance` column, which erasure can clear.
  storedContent: (lesson) => ({ ...lesson, guidance: {} }),
  adviceKey: ({ guidance }) => guidance,
};
