import { type BaseEvent, EventType, type MiddlewareFunction, type RunAgentInput, transformChunks } from "@ag-ui/client";
import { createThreadReader, halfOf, type Kind, OverruleError, type Proposal, RECALL_NOTE } from "@overrule/core";
import { defer, mergeMap, tap } from "rxjs";
import { type Case, caseKey, type Link, recallFor } from "./link.ts";

export interface MiddlewareOptions {
  kind: Kind;
  /** The run's case, where it is known before the run. Without it, wrap the lookup tool in `withLessons`. */
  case?: (input: RunAgentInput) => Case | null | undefined | Promise<Case | null | undefined>;
}

/** Puts the case's lessons in the agent's context, tells the page which they were, and stores the server's half. */
export function createMiddleware(link: Link, { kind, case: caseOf }: MiddlewareOptions): MiddlewareFunction {
  async function recallForRun(input: RunAgentInput) {
    try {
      const found = await caseOf?.(input);
      return found ? await recallFor(link, kind, found) : undefined;
    } catch (error) {
      link.onFailure("The case could not be loaded, so the agent runs without lessons", error);
    }
  }

  async function storeHalf(proposal: Proposal) {
    const { note, facts, subject } = link.recalled.get(caseKey(kind.name, proposal.caseId)) ?? {};
    try {
      const client = await link.client();
      await client?.("POST /v1/traces", { traces: [{ ...halfOf({ ...proposal, recall: note }), facts, subject }] });
    } catch (error) {
      const notCaptured = OverruleError.is(error) && error.status === 403;
      if (!notCaptured) link.onFailure("The agent's proposal was not stored", error);
    }
  }

  return (input, next) =>
    defer(() => recallForRun(input)).pipe(
      mergeMap((note) => {
        const read = createThreadReader(input.threadId, [kind], { onProposal: (proposal) => void storeHalf(proposal) });
        const lessons = note?.text ? [{ description: "Approved lessons for this case", value: note.text }] : [];
        const announcement = { type: EventType.CUSTOM, name: RECALL_NOTE, value: note };
        return next.run({ ...input, context: [...input.context, ...lessons] }).pipe(
          transformChunks(false),
          mergeMap((event): BaseEvent[] =>
            note && event.type === EventType.RUN_STARTED ? [event, announcement] : [event],
          ),
          tap((event) => {
            try {
              read(event);
            } catch (error) {
              link.onFailure("An event could not be read", error);
            }
          }),
        );
      }),
    );
}
