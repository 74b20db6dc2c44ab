import type { WordingFields } from "@overrule/core";
import type { FormHandler } from "../form.ts";
import { admitGuidance } from "./admit.ts";
import { findCopiedProse } from "./copied-prose.ts";

export const wording: FormHandler<WordingFields> = {
  admit: admitGuidance,
  erasable: {
    textOf: ({ guidance }) => guidance,
    withText: (lesson, guidance) => ({ ...lesson, guidance }),
    findCopies: findCopiedProse,
  },
};
