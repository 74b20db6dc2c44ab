import { counted } from "@overrule/language";
import type { KindSpec } from "../../kind/spec.ts";
import type { Replay } from "../../replay/summary.ts";
import type { Diagnosis } from "../form.ts";
import type { NoteFields } from "./schema.ts";

const ERASED = "A note whose words were erased";

export function describeNote(_kind: KindSpec, { note }: NoteFields) {
  const { text, when = "a request bears on it", whenNot } = note;
  const title = text?.replace(/\.$/, "").replace(/^\p{Ll}(?!\p{Lu})/u, (first) => first.toUpperCase()) ?? ERASED;
  return { title, when, do: text ?? ERASED.toLowerCase(), notIf: whenNot ? [whenNot] : [] };
}

export function diagnoseNote(_kind: KindSpec, _lesson: NoteFields, { recurrence }: Replay): Diagnosis {
  const conversations = recurrence?.conversations ?? 0;
  return {
    symptom:
      conversations === 0
        ? "Nobody has said this to the agent in a conversation."
        : `People had to tell the agent this in ${counted(conversations, "conversation")}.`,
    rootCause: "What people tell the agent in one conversation does not reach the next.",
  };
}
