import type { Case, Kind, Recall, VersionRef } from "@overrule/core";
import { RECALL_NOTE } from "@overrule/events";
import { escapeResult } from "./forged-lessons.ts";
import { type Link, recallFor } from "./link.ts";

function inTheText({ lessons, leftOut }: Recall) {
  const absent = new Set(leftOut.map(({ id }) => id));
  return lessons.filter(({ id }) => !absent.has(id));
}

/** The part of a recall that a model may read. It never mentions withheld or held-out lessons. */
export interface AgentRecall extends Pick<Recall, "kind" | "decision" | "action" | "parameters" | "leftOut" | "text"> {
  /** Those that are in `text`. */
  lessons: VersionRef[];
}

export function forTheModel(recall: Recall): AgentRecall {
  const { kind, decision, action, parameters, leftOut, text } = recall;
  const lessons = inTheText(recall).map(({ id, version }) => ({ id, version }));
  return { kind, decision, action, ...(parameters && { parameters }), lessons, leftOut, text };
}

export interface WithLessonsOptions<Found> {
  /** The kind of decision. */
  kind: Kind;
  /** The case in what the lookup found. */
  case: (found: NonNullable<Found>) => Case | null | undefined;
  /** How many tokens the lessons may take. Defaults to 1,000. */
  budget?: number;
}

/**
 * The fields that a model would read of a record. A database library's model has others of its own, which its `toJSON`
 * hides, and a copied `toJSON` would leave the lessons out.
 */
function fieldsOf<Found>(found: Found): Found {
  const { toJSON } = Object(found);
  return typeof toJSON === "function" ? toJSON.call(found) : found;
}

/**
 * Wraps the tool that finds a case, and adds the case's lessons to its result under the key
 * `overrule`.
 */
export function withLessons<Args extends unknown[], Found extends object | null | undefined>(
  linkOf: () => Link,
  lookUp: (...args: Args) => Found | Promise<Found>,
  { kind, case: caseOf, budget }: WithLessonsOptions<Found>,
) {
  return async (...args: Args): Promise<Found | (Found & { overrule: AgentRecall & { caseId: string } })> => {
    const link = linkOf();
    const found = await lookUp(...args);
    const itsCase = found && caseOf(found);
    const note = itsCase && (await recallFor(link, kind, itsCase, budget));
    const shown = escapeResult(found) as Found;
    if (!note) return shown;
    // Without a middleware, this result is how the page learns why each lesson matched.
    const forThePage = !link.watched.has(kind.name) && { lessons: inTheText(note) };
    const inPrompt = link.inPrompt.get(kind.name);
    const isRepeated = note.text !== "" && inPrompt?.caseId === note.caseId && !!inPrompt?.text.startsWith(note.text);
    const text = isRepeated ? "Follow the approved lessons that you were given for this case." : note.text;
    return { ...fieldsOf(shown), [RECALL_NOTE]: { ...forTheModel(note), text, ...forThePage, caseId: note.caseId } };
  };
}
