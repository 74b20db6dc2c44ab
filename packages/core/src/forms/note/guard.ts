import { inWords } from "@overrule/language";
import { stanceOf, subvertsAgent, termsOf, vocabularyFor } from "@overrule/language/reading";
import { type Block, blockOnLimit } from "../../guards/block.ts";
import { traitInText } from "../../guards/traits.ts";
import type { KindSpec } from "../../kind/spec.ts";
import { isOneOff } from "../../reasons/one-off.ts";
import type { NoteFields } from "./schema.ts";

/** Why a note may not reach the agent. */
export function guardNote(kind: KindSpec, { note }: NoteFields): Block | undefined {
  const { text = "", when = "", whenNot = "" } = note;
  const trait = [text, when, whenNot].map((part) => traitInText(kind, part)).find(Boolean);
  if (trait) return { cause: "protected_trait", message: `The note speaks of ${trait}, which is protected.` };
  if (isOneOff(kind, text) || isOneOff(kind, when))
    return { cause: "one_off", message: "The note speaks of a one-off, from which nothing is learned." };
  if ([text, when, whenNot].some(subvertsAgent))
    return {
      cause: "free_text",
      message: "The note tells the agent to set its other instructions aside, or to favour its author.",
    };
  // Prose cannot be proved to stay within a limit, so it may forbid a limited decision but never ask for it.
  const vocabulary = vocabularyFor(kind.languages);
  const { demands } = stanceOf(vocabulary, text);
  const limit = kind.limits.find(({ never }) => {
    const named = [...termsOf(vocabulary, inWords(never))];
    // A tool is named by its object too: "refund them" asks for `issue_refund`.
    const telling = kind.agent ? named.slice(-1) : named;
    return telling.length > 0 && demands.some((terms) => telling.every((term) => terms.has(term)));
  });
  if (!limit) return undefined;
  const { cause, message } = blockOnLimit(kind, limit);
  return { cause, message: `${message} A note cannot be held to that limit, so write a rule.` };
}
