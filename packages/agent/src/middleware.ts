import {
  type AbstractAgent,
  type BaseEvent,
  EventType,
  type MiddlewareFunction,
  type RunAgentInput,
} from "@ag-ui/client";
import type { Case, Kind } from "@overrule/core";
import { latestRequest, RECALL_NOTE } from "@overrule/events";
import { defer, mergeMap } from "rxjs";
import { captureRun } from "./capture.ts";
import { createGate } from "./gate.ts";
import type { LessonsIn } from "./lessons-in.ts";
import { askLevels } from "./levels.ts";
import type { Link } from "./link.ts";
import { throughGate } from "./pipeline.ts";
import { recallForPrompt } from "./recall-for-prompt.ts";
import { kindRetrier } from "./retry/for-kind.ts";
import type { RetryOption } from "./retry/retry.ts";
import { runWithRetry } from "./retry/run.ts";
import { createRunChecks } from "./run-checks.ts";
import { twoThreads } from "./thread.ts";

export interface MiddlewareOptions extends RetryOption {
  /** The kind of decision. */
  kind: Kind;
  /**
   * Loads the run's case, if it is known before the run. If you omit it, wrap the lookup tool in
   * `withLessons`. It is called again with `caseId` if an answer or a proposal is about another
   * case. Load the facts yourself: `input` comes from the browser and is untrusted.
   */
  case?: (input: RunAgentInput, caseId?: string) => Case | null | undefined | Promise<Case | null | undefined>;
  /** How many tokens the lessons may take. Defaults to 1,000. */
  budget?: number;
  /** Defaults to "message", the end of the person's last message. "context" is for an agent that reads AG-UI's `context`. */
  lessonsIn?: LessonsIn;
  /**
   * Set this if the kind's tool only asks a person. A stopped call then reaches it, and is shown as
   * stopped.
   */
  humanInTheLoop?: boolean;
}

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
    const recalled = await recallForPrompt(link, kind, found, latestRequest(input.messages), budget);
    return { caseId: found ? String(found.id) : undefined, ...recalled };
  }

  function run(input: RunAgentInput, next: AbstractAgent, { caseId, note, text }: Awaited<ReturnType<typeof prepare>>) {
    const cases = { caseId, loadCase: (id: string) => loadCase(input, id) };
    const checks = createRunChecks(link, kind, cases);
    const capture = captureRun(link, { kind, input, ...cases, check: checks.proposal });
    const gates = checks.enforcement.then(({ level, gatedTools }) => {
      // If the gates are unknown, any tool may be gated, but only browser tools can be stopped from
      // here.
      const tools = gatedTools ?? input.tools?.map(({ name }) => name) ?? [];
      return level === "gate" ? (tool: string) => tool === kind.tool || tools.includes(tool) : undefined;
    });
    const gate = createGate({ input, checks, gates, asksAPerson: (tool) => !!humanInTheLoop && tool === kind.tool });
    link.isUnderAgUi = true;
    const { forAgent, forPerson } = twoThreads(input, replayedLessons ?? text, lessonsIn);
    link.inPrompt.set(kind.name, note);
    const announce = createAnnouncer(link, kind);

    const events = runWithRetry({
      next,
      input: forAgent,
      read: (event): BaseEvent[] => [forPerson(event), ...(AFTER_A_RECALL.includes(event.type) ? announce() : [])],
      retrier: options.retry === false || link.isReplay ? undefined : kindRetrier(link, kind, checks),
    });
    return throughGate(events, { gate, after: capture.read, settle: capture.settle });
  }

  return (input, next) => defer(() => prepare(input)).pipe(mergeMap((prepared) => run(input, next, prepared)));
}
