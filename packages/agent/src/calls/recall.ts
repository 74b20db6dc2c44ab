import { MAX_NAMES, type VersionRef } from "@overrule/core";
import { type LookupConclusion, namesInResults, readNewestRecord } from "@overrule/events";
import { DEFAULT_TIMEOUT_MS, type Link, usableBudget, within } from "../link.ts";
import { askRecall } from "../notes.ts";
import { holdoutKey, stateFor } from "./check-call.ts";
import { type Call, type Conversation, distinct } from "./conversation.ts";

/**
 * At the start of a run, recall runs once for each of this many newest results, since each may be about another record.
 */
const MAX_LOOKUPS = 5;

/** The run as it stood after each of its newest results, the newest first. */
export function afterEachResult(calls: readonly Call[]) {
  const ends = calls.flatMap(({ failed }, index) => (failed ? [] : index + 1)).slice(-MAX_LOOKUPS);
  return ends.length > 0 ? ends.toReversed().map((end) => calls.slice(0, end)) : [[]];
}

interface Recalled {
  /** One for each run that brought something new. */
  texts: string[];
  lessons: VersionRef[];
  concluded: LookupConclusion[];
}

/**
 * The lessons that match any of the runs, and the notes that bear on `request`, except those that the model has already
 * been given. Never rejects.
 */
export async function recallNew(
  link: Link,
  conversation: Conversation,
  runs: readonly (readonly Call[])[],
  known: readonly VersionRef[],
  request?: string,
): Promise<Recalled> {
  const { agent, threadId, options } = conversation;
  const budget = usableBudget(options.budget);
  const texts: string[] = [];
  const lessons: VersionRef[] = [];
  const concluded: LookupConclusion[] = [];
  const asked = new Map<string, string | undefined>();
  const namesOf = () =>
    [...(options.names ?? []), ...namesInResults(runs[0]?.map(({ result }) => result) ?? [])].slice(0, MAX_NAMES);
  try {
    await within(DEFAULT_TIMEOUT_MS, async (init) => {
      const state = stateFor(conversation, conversation.sharedState());
      for (const calls of runs) {
        const { situation, lookup } = readNewestRecord({ calls, state });
        const key = JSON.stringify(situation);
        if (asked.has(key)) {
          concluded.push({ lookup, conclusion: asked.get(key) });
          continue;
        }
        const told = distinct([...known, ...lessons]);
        const question = { ...link.audience, ...situation, kind: agent.name, caseId: holdoutKey(threadId), budget };
        const forNotes = request !== conversation.notesRecalledFor && { request };
        const recall = await askRecall(link, { ...question, ...forNotes, known: told }, init, namesOf);
        if (!recall || init.signal.aborted) return;
        asked.set(key, recall.conclusion);
        concluded.push({ lookup, conclusion: recall.conclusion });
        conversation.notesRecalledFor = request ?? conversation.notesRecalledFor;
        conversation.holdout = distinct([...conversation.holdout, ...recall.holdout]);
        const absent = [...told, ...recall.leftOut];
        const fresh = recall.lessons.filter(
          (one) => !absent.some(({ id, version }) => id === one.id && version === one.version),
        );
        const preferred = distinct([...conversation.preferencesTold, ...(recall.preferences ?? [])]);
        if (fresh.length === 0 && preferred.length === conversation.preferencesTold.length) continue;
        conversation.preferencesTold = preferred;
        texts.push(recall.text);
        lessons.push(...fresh);
      }
    });
  } catch (error) {
    link.onFailure("Recall failed, so the agent runs without lessons", error);
  }
  return { texts, lessons: distinct(lessons), concluded };
}

export const noteOf = (text: string, lessons: VersionRef[]) => (text ? { text, lessons } : undefined);
