import { type BaseEvent, EventType } from "@ag-ui/client";
import {
  concat,
  concatMap,
  finalize,
  from,
  materialize,
  mergeAll,
  type Observable,
  type ObservableNotification,
  throwError,
} from "rxjs";
import type { createGate } from "./gate.ts";
import { STORING_MS, within } from "./link.ts";

type Events = BaseEvent[] | Promise<BaseEvent[]>;

interface Stages {
  gate: ReturnType<typeof createGate>;
  /** Takes each event that the gate lets through. */
  after?(event: BaseEvent): void;
  /** Checks and stores what the run has proposed. It is called again where the events break off. Neither part rejects. */
  settle(): { notes(): Promise<BaseEvent[]>; stored: Promise<unknown> };
}

const isEnd = ({ type }: BaseEvent) => type === EventType.RUN_FINISHED || type === EventType.RUN_ERROR;

const each = (events: Events) => (Array.isArray(events) ? events : from(events).pipe(mergeAll()));

/** Passes a run's events through its gate. The last event waits for the notes to the page, and briefly for the traces. */
export function throughGate(events: Observable<BaseEvent>, { gate, after, settle }: Stages): Observable<BaseEvent> {
  async function finish(released: BaseEvent[]) {
    const { notes, stored } = settle();
    const told = await notes();
    await within(STORING_MS, () => stored).catch(() => {});
    return released.toSpliced(released.findIndex(isEnd), 0, ...told);
  }

  function release(released: Events): Events {
    if (!Array.isArray(released)) return released.then(release);
    if (after) released.forEach(after);
    return released.some(isEnd) ? finish(released) : released;
  }

  function next(told: ObservableNotification<BaseEvent>) {
    if (told.kind === "N") return each(release(gate.pass(told.value)));
    return concat(each(release(gate.flush())), told.kind === "E" ? throwError(() => told.error) : []);
  }

  // As a value, a failure waits its turn behind the events that are being checked.
  return events.pipe(materialize(), concatMap(next), finalize(settle));
}
