import type { WordingFields } from "@overrule/core";
import type { FormHandler } from "../form.ts";
import { admitGuidance } from "./admit.ts";
import { findCopiedProse } from "./copied-prose.ts";

export const wording: FormHandler<WordingFields> = {
  admit: admitGuidance,
  erasable: {
    textOf: ({ guidance }) => guidance,
    withText: (lesson, guidance) => ({ ...lesson, guidance }),
    // The distiller may learn a phrase only from several people's edits.
    isCommon: ({ guidance }, origin) => origin === "distiller" && guidance.prose === undefined,
    findCopies: findCopiedProse,
  },
};
