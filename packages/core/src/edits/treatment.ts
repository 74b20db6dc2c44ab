import type { Change } from "@overrule/language";
import { holdsPhrase, searchableOf } from "@overrule/language";
import type { Trace } from "../trace/trace.ts";

/** What is known of how a person treated a draft. */
export interface Treatment {
  /** The size of the edit. It is 0 if they changed nothing, or only fixed typos. */
  size: number;
  changes: readonly Change[];
  /** No change was left out. */
  isComplete: boolean;
  /** The words of all changes, to be searched for phrases. */
  removed: string;
  added: string;
  /** Whether the draft contained a phrase, keyed by the phrase's hash. */
  held: Record<string, boolean>;
  subject: string | null;
}

export type Texts = Partial<Pick<Trace, "proposed" | "decided" | "drafted" | "edit" | "subject">>;

/** Undefined where there was no draft, where it was dropped for another decision, or where nobody saw both texts. */
export function treatmentOf({ proposed, decided, drafted, edit, subject = null }: Texts): Treatment | undefined {
  if (!drafted || !decided) return undefined;
  const isCompared = edit?.of === drafted.mark;
  const isLeftAlone = edit ? edit.mark === drafted.mark : decided.decision === proposed?.decision;
  if (!isCompared && !isLeftAlone) return undefined;
  const { size = 0, changes = [], partial = false } = isCompared ? edit : {};
  const searchable = (side: "removed" | "added") => changes.map((change) => searchableOf(change[side])).join("|");
  const held = drafted.phrases ?? {};
  return {
    size,
    changes,
    isComplete: !partial,
    removed: searchable("removed"),
    added: searchable("added"),
    held,
    subject,
  };
}

/** A phrase that only moved was neither removed nor added. */
export const removes = ({ removed, added }: Treatment, phrase: string) =>
  holdsPhrase(removed, phrase) && !holdsPhrase(added, phrase);
export const adds = ({ removed, added }: Treatment, phrase: string) =>
  holdsPhrase(added, phrase) && !holdsPhrase(removed, phrase);
