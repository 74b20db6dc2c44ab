import { type BaseEvent, EventType, type RunAgentInput } from "@ag-ui/client";
import type { Client } from "@overrule/client";
import { type Case, type CheckResult, isUnreadable, type Kind, minimizeCase, unreadable } from "@overrule/core";
import { CHECK_NOTE, createThreadReader, halfOf, type Message, type Proposal, withChunks } from "@overrule/events";
import { fingerprint } from "@overrule/language";
import jsonPatch, { type Operation } from "fast-json-patch";
import { answersIn, decisionHalf } from "./answers.ts";
import { earlierProposals } from "./earlier-calls.ts";
import { caseKey, type Link, notStored } from "./link.ts";
import { attemptHalf, createResumedRun } from "./resumed-run.ts";
import { storeWithRetry } from "./store-retry.ts";
import { type Pairing, storeWhenProposed } from "./stored-proposals.ts";
import { reportUnreadable } from "./unreadable.ts";

const NOT_STORED = "The agent's proposal was not stored";

interface Run {
  kind: Kind;
  input: RunAgentInput;
  /** The case that the host loaded for the run. */
  caseId?: string;
  loadCase(caseId: string): Promise<Case | null | undefined>;
  /** Undefined where no lesson of the kind is enforced. */
  check(proposal: Proposal): Promise<CheckResult | undefined>;
}

/**
 * Drops messages before the last user message. Their calls are from earlier runs, even if the
 * request no longer includes them.
 */
function sinceLastUserMessage(snapshot: BaseEvent) {
  const messages = (snapshot.messages ?? []) as Message[];
  return { ...snapshot, messages: messages.slice(messages.findLastIndex(({ role }) => role === "user") + 1) };
}

/** Strips a JSON Patch error's message, which quotes the state. */
export const eventFailure = (error: unknown) =>
  error instanceof jsonPatch.JsonPatchError ? new Error(error.name) : error;

/** The server's side of one run: it stores the answers in the request, and then the proposals in the events. */
export function captureRun(link: Link, { kind, input, caseId: runsCase, loadCase, check }: Run) {
  const known = (caseId?: string) => link.recalled.get(caseKey(kind.name, caseId));

  const reports: Promise<void>[] = [];
  function onUnreadable(error: unknown) {
    if (isUnreadable(error)) reports.push(reportUnreadable(link, error));
    else {
      link.onFailure("An answer could not be read", error);
      onUnreadable(unreadable(kind.name, "answer", "the kind's mapping threw"));
    }
  }

  const resumed = createResumedRun(link, kind.name, input);
  async function storeAnswers(client: Client, pairing: Pairing) {
    for (const answer of await answersIn(pairing, resumed, kind, input, runsCase, onUnreadable)) {
      if (!answer.decided) {
        await client("POST /v1/traces", { traces: [attemptHalf(kind.name, answer.proposal, answer.attempt)] });
        continue;
      }
      const { caseId } = answer.proposal;
      const loaded = caseId && (!known(caseId) || answer.editedFrom) ? await loadCase(caseId) : undefined;
      const about = known(caseId ?? undefined) ?? (loaded ? minimizeCase(kind.spec, loaded) : undefined);
      const half = { ...decisionHalf(kind, answer, answer.decided), names: about?.names, actor: link.audience?.person };
      // Without the case, the names to redact are unknown, so the reason and the edit are dropped.
      if (caseId && about?.caseId !== caseId) half.reason = half.editedFrom = undefined;
      await client("POST /v1/traces", { traces: [kind.editable?.withoutTexts(half, new Set([loaded?.text])) ?? half] });
    }
  }

  function serversHalf({ proposal, checked }: { proposal: Proposal; checked?: CheckResult }) {
    // A recall note in the events could come from any tool, so only what this request loaded is
    // trusted.
    const { note, ...about } = known(proposal.caseId ?? runsCase) ?? {};
    const rationale = "facts" in about || !proposal.caseId ? proposal.rationale : undefined;
    return { ...halfOf({ ...proposal, rationale, recall: note }), ...about, checked };
  }

  const proposals: Proposal[] = [];
  /** The id of the last result that this run gave under each call id. */
  const results = new Map<unknown, string>();
  function onProposal(proposal: Proposal) {
    // The next request also contains these earlier results, which must not be mistaken for this
    // proposal's answer.
    const inRequest = input.messages.findLast(
      (message) => message.role === "tool" && message.toolCallId === proposal.source,
    );
    const after = [inRequest?.id ?? [], results.get(proposal.source) ?? []].flat().map(fingerprint);
    const step = proposal.steps.findLast(({ type }) => type === "proposal");
    if (step) step.madeAt = Date.now();
    if (step && after.length > 0) step.after = after;
    proposals.push(proposal);
  }
  const reader = createThreadReader(input.threadId, kind, { onProposal, onUnreadable }, earlierProposals(kind, input));
  const followsState = kind.fromState !== undefined || kind.spec.state.length > 0;
  let state = followsState ? structuredClone(input.state ?? {}) : {};
  reader.request(input);
  const run = reader.run();
  const readEvent = withChunks(run.event);
  let stored = storeWhenProposed(link, storeAnswers);

  function readState(event: BaseEvent) {
    if (event.type === EventType.STATE_SNAPSHOT) state = structuredClone(event.snapshot);
    else if (event.type === EventType.STATE_DELTA) {
      state = jsonPatch.applyPatch(state, structuredClone(event.delta) as Operation[]).newDocument;
    } else return;
    run.state(state);
  }

  return {
    read(event: BaseEvent) {
      resumed.read(event);
      try {
        readEvent(event.type === EventType.MESSAGES_SNAPSHOT ? sinceLastUserMessage(event) : event);
        if (event.type === EventType.TOOL_CALL_RESULT) results.set(event.toolCallId, String(event.messageId));
        if (followsState) readState(event);
      } catch (error) {
        link.onFailure("An event could not be read", eventFailure(error));
      }
    },

    /**
     * Checks and stores the proposals read so far. `notes` gives the events that inform the page.
     * Neither promise rejects.
     */
    settle() {
      const checking = Promise.all(
        proposals.splice(0).map(async (proposal) => ({ proposal, checked: await check(proposal) })),
      );
      stored = resumed
        .end(stored)
        .then(async () => {
          const traces = (await checking).map(serversHalf);
          if (traces.length > 0)
            await storeWithRetry(link, NOT_STORED, (client) => client("POST /v1/traces", { traces }));
        })
        .catch(notStored(link, NOT_STORED))
        .then(async () => void (await Promise.all(reports)));
      link.keepAlive?.(stored);
      const notes = checking.then((all) =>
        all.flatMap(({ proposal: { id, source }, checked }): BaseEvent[] =>
          checked && checked.outcome !== "clear"
            ? [{ type: EventType.CUSTOM, name: CHECK_NOTE, value: { ...checked, kind: kind.name, source, id } }]
            : [],
        ),
      );
      return { notes: () => notes, stored };
    },
  };
}
