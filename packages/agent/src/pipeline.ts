import { type BaseEvent, EventType } from "@ag-ui/client";
import { finalize, Observable } from "rxjs";
import type { createGate } from "./gate.ts";
import { withStoreTimeout } from "./link.ts";

type Events = BaseEvent[] | Promise<BaseEvent[]>;

interface Stages {
  gate: ReturnType<typeof createGate>;
  /** Takes each event that the gate lets through. */
  after?(event: BaseEvent): void;
  /**
   * Checks and stores the run's proposals. It is called again if the stream ends early. Neither
   * promise rejects.
   */
  settle(): { notes(): Promise<BaseEvent[]>; stored: Promise<unknown> };
}

const isEnd = ({ type }: BaseEvent) => type === EventType.RUN_FINISHED || type === EventType.RUN_ERROR;

/**
 * Maps events in order through an async function, and delays completion and errors until the queue
 * is drained. It is a loop because `concatMap` recurses through its backlog, and a few thousand
 * queued events overflow the stack.
 */
export function inOrder<Given>(events: Observable<Given>, each: (event: Given) => Events, last: () => Events) {
  return new Observable<BaseEvent>((subscriber) => {
    let queue: (() => Events)[] = [];
    let done = 0;
    let isDraining = false;
    const fail = (error: unknown) => subscriber.error(error);
    /** Synchronous until a step must wait, since a promise for each token would cost more than all of its steps. */
    function drain(awaited: readonly BaseEvent[] = []) {
      isDraining = true;
      try {
        for (const event of awaited) subscriber.next(event);
        while (done < queue.length && !subscriber.closed) {
          const result = (queue[done++] as () => Events)();
          if (!Array.isArray(result)) return void result.then(drain, fail);
          for (const event of result) subscriber.next(event);
        }
        [queue, done, isDraining] = [[], 0, false];
      } catch (error) {
        fail(error);
      }
    }
    function enqueue(step: () => Events) {
      queue.push(step);
      if (!isDraining) drain();
    }
    function end(tell: () => void) {
      enqueue(last);
      enqueue(() => {
        tell();
        return [];
      });
    }
    return events.subscribe({
      next: (event) => enqueue(() => each(event)),
      error: (error) => end(() => subscriber.error(error)),
      complete: () => end(() => subscriber.complete()),
    });
  });
}

/** Passes a run's events through its gate. The last event waits for the notes to the page, and briefly for the traces. */
export function throughGate(events: Observable<BaseEvent>, { gate, after, settle }: Stages): Observable<BaseEvent> {
  async function finish(released: BaseEvent[]) {
    const { notes, stored } = settle();
    const told = await notes();
    await withStoreTimeout(stored);
    return released.toSpliced(released.findIndex(isEnd), 0, ...told);
  }

  function release(released: Events): Events {
    if (!Array.isArray(released)) return released.then(release);
    if (after) released.forEach(after);
    return released.some(isEnd) ? finish(released) : released;
  }

  const each = (event: BaseEvent) => release(gate.pass(event));
  return inOrder(events, each, () => release(gate.flush())).pipe(finalize(settle));
}
