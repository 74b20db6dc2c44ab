import {
  type AbstractAgent,
  type BaseEvent,
  EventType,
  type MiddlewareFunction,
  type RunAgentInput,
} from "@ag-ui/client";
import type { Case, Kind } from "@overrule/core";
import { RECALL_NOTE } from "@overrule/events";
import { concat, concatMap, defer, finalize, from, map, materialize, mergeAll, mergeMap, tap, throwError } from "rxjs";
import { captureRun } from "./capture.ts";
import { createGate } from "./gate.ts";
import type { LessonsIn } from "./lessons-in.ts";
import { askLevels } from "./levels.ts";
import { type Link, recallFor, within } from "./link.ts";
import { createRunChecks } from "./run-checks.ts";
import { twoThreads } from "./thread.ts";

export interface MiddlewareOptions {
  /** The kind of decision. */
  kind: Kind;
  /**
   * The run's case, where it is known before the run. Without it, wrap the lookup tool in `withLessons`. It is called
   * again with `caseId` where an answer or a proposal is about another case. Load the facts yourself: `input` is
   * the browser's word.
   */
  case?: (input: RunAgentInput, caseId?: string) => Case | null | undefined | Promise<Case | null | undefined>;
  /** How many tokens the lessons may take. Defaults to 1,000. */
  budget?: number;
  /** Defaults to "message", the end of the person's last message. "context" is for an agent that reads AG-UI's `context`. */
  lessonsIn?: LessonsIn;
  /** The kind's tool does nothing but ask a person. A stopped call then reaches it, and is shown as stopped. */
  humanInTheLoop?: boolean;
}

/** How long the end of a run waits for its halves: the next request looks for them, and a serverless host may freeze. */
const STORING_MS = 1000;

/** A case is loaded before the run, or by a tool during it. */
const AFTER_A_RECALL = [EventType.RUN_STARTED, EventType.TOOL_CALL_RESULT];

const ENDS = [EventType.RUN_FINISHED, EventType.RUN_ERROR];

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

/** Hands the agent the case's lessons, checks its proposals, tells the page of both, and stores both sides' halves. */
export function createMiddleware(link: Link, options: MiddlewareOptions, replayedLessons?: string): MiddlewareFunction {
  const { kind, case: caseOf, lessonsIn, humanInTheLoop, budget } = options;
  link.watched.add(kind.name);

  async function loadCase(input: RunAgentInput, caseId?: string) {
    try {
      return await caseOf?.(input, caseId);
    } catch (error) {
      link.onFailure("The case could not be loaded, so the agent runs without lessons", error);
    }
  }

  async function prepare(input: RunAgentInput) {
    askLevels(link);
    const found = await loadCase(input);
    return found ? { caseId: String(found.id), note: await recallFor(link, kind, found, budget) } : {};
  }

  function run(input: RunAgentInput, next: AbstractAgent, { caseId, note }: Awaited<ReturnType<typeof prepare>>) {
    const cases = { caseId, loadCase: (id: string) => loadCase(input, id) };
    const checks = createRunChecks(link, kind, cases);
    const capture = captureRun(link, { kind, input, ...cases, check: checks.proposal });
    const gate = createGate({ kind, input, checks, humanInTheLoop });
    const { forAgent, forPerson } = twoThreads(input, replayedLessons ?? note?.text, lessonsIn);
    link.inPrompt.set(kind.name, note);
    const announce = createAnnouncer(link, kind);
    const each = (events: BaseEvent[] | Promise<BaseEvent[]>) =>
      Array.isArray(events) ? events : from(events).pipe(mergeAll());
    const held = defer(() => each(gate.flush()));

    async function finish(event: BaseEvent) {
      const { notes, stored } = capture.settle();
      const told = await notes;
      await within(STORING_MS, () => stored).catch(() => {});
      return [...told, event];
    }

    return next.run(forAgent).pipe(
      map(forPerson),
      mergeMap((event): BaseEvent[] => (AFTER_A_RECALL.includes(event.type) ? [event, ...announce()] : [event])),
      // As a value, a failure waits its turn behind the events that are being checked.
      materialize(),
      concatMap((told) =>
        told.kind === "N"
          ? each(gate.pass(told.value))
          : concat(held, told.kind === "E" ? throwError(() => told.error) : []),
      ),
      tap(capture.read),
      materialize(),
      concatMap((told) => {
        if (told.kind !== "N") return told.kind === "E" ? throwError(() => told.error) : [];
        return ENDS.includes(told.value.type) ? each(finish(told.value)) : [told.value];
      }),
      finalize(capture.settle),
    );
  }

  return (input, next) => defer(() => prepare(input)).pipe(mergeMap((prepared) => run(input, next, prepared)));
}
