import type { KindSpec } from "@overrule/core";
import { isInstruction, vocabularyFor, withEmptyQuotations } from "@overrule/language/reading";

/** Whether a chat message corrects or instructs the agent, in any built-in language or in one of the kind's own. */
export const isChatInstruction = (kind: Pick<KindSpec, "languages">, text: string, followsReply: boolean) =>
  isInstruction(vocabularyFor(kind.languages), withEmptyQuotations(text), { followsReply });
