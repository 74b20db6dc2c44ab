import { type Guidance, guidanceSchema, type WordingFields } from "@overrule/core";
import { quote } from "@overrule/language";
import type { Exporter } from "../form.ts";

function wordingSteps(draft: string, { avoid, use, prose }: Guidance) {
  if (prose) return [`Word ${draft} by this note, which bears on its wording and on nothing else: ${quote(prose)}`];
  if (avoid && use) return [`In ${draft}, write the phrase ${quote(use)} instead of ${quote(avoid)}.`];
  return [
    avoid ? `In ${draft}, do not write the phrase ${quote(avoid)}.` : `In ${draft}, include ${quote(use ?? "")}.`,
  ];
}

export const wording: Exporter<WordingFields> = {
  verb: "word the draft of",
  file: {
    key: "guidance",
    schema: guidanceSchema
      .refine((guidance) => Object.keys(guidance).length > 0, "Write `avoid`, `use` or `prose`")
      .describe("How to word the draft: a phrase to avoid, one to use, or prose."),
    mayBeWithheld: true,
  },
  steps: (kind, { guidance }) => wordingSteps(quote(kind.editable ?? ""), guidance),
  whyNotExportable: ({ guidance }) => (Object.keys(guidance).length === 0 ? "its words were erased" : undefined),
  textOf: ({ guidance }) => guidance,
  hintFor: ({ code, field }) =>
    code === "blocked" && field === "lesson.guidance" ? "To propose the phrase as your own, add --as NAME." : undefined,
  whyNoPairs: "it is about a draft, and no draft is stored whole",
};
