import { isDeepStrictEqual } from "node:util";
import { callOf, type Half } from "@overrule/core";
import { traces } from "@overrule/db";
import { and, inArray, or, sql } from "drizzle-orm";

/** The traces of every call that had one of these ids, each given as `proposalId` makes it. */
export const ofCalls = (ids: readonly string[]) =>
  or(
    inArray(traces.id, ids),
    and(sql`strpos(${traces.id}, '~') > 0`, inArray(sql`split_part(${traces.id}, '~', 1)`, ids)),
  );

/** The id of the call or interrupt that a half was read from, without its place in a run. */
export const sourceOf = (id: string, { proposed, steps }: Half) =>
  proposed && steps.some(({ type }) => type === "proposal") ? callOf(id) : undefined;

/** Whether a trace's id names the run that made the call. Ids from restored messages, and those that 0.1 stored, do not. */
const namesItsRun = (id: string) => /~[^@]/.test(id);

/** The second form is how 0.1 stored the id of a LangGraph interrupt, which may still be waiting for its answer. */
const isOfSource = (stored: string, source: string) =>
  callOf(stored) === source ||
  (stored.endsWith(":interrupt") && source.endsWith(":on_interrupt") && stored.startsWith(source.slice(0, -12)));

/**
 * Whether a half is of a stored proposal although their ids differ. That happens where one side saw the call in its
 * run and the other in restored messages, or where a reconnection repeats an interrupt in a run of its own.
 */
export function isSameCall(id: string, half: Half, stored: Half & { id: string }) {
  const source = sourceOf(id, half);
  const sameCase = !half.caseId || !stored.caseId || half.caseId === stored.caseId;
  if (!source || !isOfSource(stored.id, source) || !sameCase || !isDeepStrictEqual(half.proposed, stored.proposed))
    return false;
  // The server sees each call as it is made, so what it sends under a new id is a new call.
  if (half.fromServer.length > 0) return false;
  const lacksBrowserHalf = stored.revision === 0 && (stored.fromServer.length > 0 || !stored.decided);
  const oneWasRestored = namesItsRun(id) !== namesItsRun(stored.id);
  const isSameOrLater = half.revision > stored.revision || isDeepStrictEqual(half.decided, stored.decided);
  return lacksBrowserHalf || (oneWasRestored && isSameOrLater);
}
