import { type Case, type Kind, RECALL_NOTE, type Recall, type RecallNote } from "@overrule/core";
import { type Link, recallFor } from "./link.ts";

/** All of a recall that a model may read. Lessons that were withheld or held out leave no trace in it. */
export const forTheModel = ({ kind, decision, action, lessons, text }: Recall) => ({
  kind,
  decision,
  action,
  lessons: lessons.map(({ id, version }) => ({ id, version })),
  text,
});

export interface WithLessonsOptions<Found> {
  kind: Kind;
  case: (found: NonNullable<Found>) => Case | null | undefined;
}

type Riding = ReturnType<typeof forTheModel> & Pick<RecallNote, "caseId">;

/** Wraps the tool that finds a case, so that the case's lessons ride on its result under the key `overrule`. */
export function withLessons<Args extends unknown[], Found extends object | null | undefined>(
  linkOf: () => Link,
  lookUp: (...args: Args) => Found | Promise<Found>,
  { kind, case: caseOf }: WithLessonsOptions<Found>,
) {
  return async (...args: Args): Promise<Found | (Found & { overrule: Riding })> => {
    const link = linkOf();
    const found = await lookUp(...args);
    const itsCase = found && caseOf(found);
    const note = itsCase && (await recallFor(link, kind, itsCase));
    if (!note) return found;
    // With no middleware to tell it, the page learns why each lesson matched from this result.
    const forThePage = !link.watched.has(kind.name) && { lessons: note.lessons };
    return { ...found, [RECALL_NOTE]: { ...forTheModel(note), ...forThePage, caseId: note.caseId } };
  };
}
