import { type BaseEvent, EventType, type MiddlewareFunction, type RunAgentInput } from "@ag-ui/client";
import { type Case, type Kind, RECALL_NOTE } from "@overrule/core";
import { concatMap, defer, finalize, from, map, mergeMap, race, tap, timer } from "rxjs";
import { captureRun } from "./capture.ts";
import { type Link, recallFor } from "./link.ts";

export interface MiddlewareOptions {
  kind: Kind;
  /**
   * The run's case, where it is known before the run. Without it, wrap the lookup tool in `withLessons`. It is called
   * again with `caseId` where the request answers a proposal on another case. Load the facts yourself: `input` is
   * the browser's word.
   */
  case?: (input: RunAgentInput, caseId?: string) => Case | null | undefined | Promise<Case | null | undefined>;
}

/** How long the end of a run waits for its halves: the next request looks for them, and a serverless host may freeze. */
const STORING_MS = 1000;

/** A case is loaded before the run, or by a tool during it. */
const AFTER_A_RECALL = [EventType.RUN_STARTED, EventType.TOOL_CALL_RESULT];

/** The events that tell the page of each case recalled since the last call: its lessons, and the names to redact. */
function createAnnouncer(link: Link, kind: Kind) {
  const announced = new WeakSet<object>();
  return () =>
    [...link.recalled.values()].flatMap(({ note, names }) => {
      if (note?.kind !== kind.name || announced.has(note)) return [];
      announced.add(note);
      return { type: EventType.CUSTOM, name: RECALL_NOTE, value: { ...note, names } };
    });
}

/** Puts the case's lessons in the agent's context, tells the page which they were, and stores both sides' halves. */
export function createMiddleware(link: Link, { kind, case: caseOf }: MiddlewareOptions): MiddlewareFunction {
  async function loadCase(input: RunAgentInput, caseId?: string) {
    try {
      return await caseOf?.(input, caseId);
    } catch (error) {
      link.onFailure("The case could not be loaded, so the agent runs without lessons", error);
    }
  }

  async function prepare(input: RunAgentInput) {
    const found = await loadCase(input);
    return found ? { caseId: String(found.id), note: await recallFor(link, kind, found) } : {};
  }

  return (input, next) =>
    defer(() => prepare(input)).pipe(
      mergeMap(({ caseId, note }) => {
        const capture = captureRun(link, { kind, input, caseId, loadCase: (id) => loadCase(input, id) });
        const lessons = note?.text ? [{ description: "Approved lessons for this case", value: note.text }] : [];
        const announce = createAnnouncer(link, kind);
        return next.run({ ...input, context: [...input.context, ...lessons] }).pipe(
          mergeMap((event): BaseEvent[] => (AFTER_A_RECALL.includes(event.type) ? [event, ...announce()] : [event])),
          tap(capture.read),
          concatMap((event) =>
            event.type === EventType.RUN_FINISHED
              ? race(from(capture.store()), timer(STORING_MS)).pipe(map(() => event))
              : [event],
          ),
          finalize(() => void capture.store()),
        );
      }),
    );
}
