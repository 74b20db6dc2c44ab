import { type Case, type Kind, RECALL_NOTE, type RecallNote } from "@overrule/core";
import { type Link, recallFor } from "./link.ts";

/** Wraps the tool that finds a case, so that the case's lessons ride on its result under the key `overrule`. */
export function withLessons<Args extends unknown[], Found extends object | null | undefined>(
  link: Link,
  lookUp: (...args: Args) => Found | Promise<Found>,
  options: { kind: Kind; case: (found: NonNullable<Found>) => Case | null | undefined },
) {
  return async (...args: Args): Promise<Found | (Found & { overrule: RecallNote })> => {
    const found = await lookUp(...args);
    const itsCase = found && options.case(found);
    const note = itsCase && (await recallFor(link, options.kind, itsCase));
    return note ? { ...found, [RECALL_NOTE]: note } : found;
  };
}
