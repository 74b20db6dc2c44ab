import type { WordingFields } from "@overrule/core";
import type { CommandForm } from "../form.ts";

export const wording: CommandForm<WordingFields> = {
  whyUntestable: ({ guidance }) =>
    guidance.avoid || guidance.use ? undefined : "its guidance has no phrase to look for",
  whyUnreadable: ({ editable }, proposed) =>
    typeof proposed[editable ?? ""] === "string" ? undefined : `Its proposal has no "${editable}" to read.`,
};
