import type { Client } from "@overrule/client";
import {
  type Action,
  callIdIn,
  callsIn,
  decisionStep,
  fingerprint,
  IN_STATE,
  type Kind,
  type Message,
  proposalId,
  type RunRequest,
  readAnswer,
  readState,
  resumedIn,
  type StoredProposal,
  type Why,
} from "@overrule/core";
import { draftIn, isNews } from "./drafts-in-requests.ts";

const MOST_ANSWERS = 100;
/** A page takes the revision of an edit from its clock, and its account is the fuller one. */
const FROM_A_PAGE = 1e12;

/** Older answers were given in an earlier request, perhaps by someone else. */
function latestTurn(messages: readonly Message[]) {
  const end = messages.findLastIndex(({ role }) => role !== "user");
  return messages.slice(messages.findLastIndex(({ role }, index) => role === "user" && index < end) + 1);
}

export interface Answered {
  proposal: StoredProposal;
  decided: Action;
  why?: Why;
  editedFrom?: string;
}

/**
 * The decisions that a request carries. Each is read against the proposal that the runtime holds, never the
 * request's own copy of it, and an answer to something that was never stored is none.
 */
export async function answersIn(
  client: Client,
  kind: Kind,
  input: RunRequest,
  runsCase: string | undefined,
  onUnreadable: (error: unknown) => void,
): Promise<Answered[]> {
  const idOf = (source: string) => proposalId(input.threadId, source);
  const turn = latestTurn(input.messages);
  const calls = callsIn(turn).flatMap(({ id, function: call }) => (call.name === kind.tool ? id : []));
  const results = turn.filter(({ toolCallId, error }) => !error && calls.includes(toolCallId as string));
  const resumed = resumedIn(input);
  const inState = readState(kind, input.state);
  if (results.length === 0 && resumed.length === 0 && !inState) return [];

  const sources = [...calls, ...resumed.flatMap(({ interruptId, payload }) => [interruptId, callIdIn(payload) ?? []])];
  const ids = sources.flat().slice(-MOST_ANSWERS).map(idOf);
  const found = await client("POST /v1/traces/find", { kind: kind.name, ids, caseId: inState?.caseId ?? runsCase });
  // Those found by case alone may be another thread's.
  const proposals = found.proposals.filter(({ id, step }) => ids.includes(id) || (step && id === idOf(step.id)));

  const answers = new Map<StoredProposal, Answered>();
  function read(proposal: StoredProposal | undefined, content: unknown) {
    if (!proposal || proposal.decided || proposal.revision > 0 || answers.has(proposal)) return;
    try {
      const answer = readAnswer(kind, content, proposal.proposed);
      if (answer) answers.set(proposal, { proposal, ...answer, editedFrom: draftIn(kind, input, proposal) });
    } catch (error) {
      onUnreadable(error);
    }
  }
  for (const { interruptId, payload } of resumed) {
    read(
      proposals.find(({ step }) => step?.interrupt === fingerprint(interruptId)),
      payload,
    );
  }
  for (const { toolCallId, content } of results) {
    // A call that is done was answered by the agent's own tool.
    read(
      proposals.find(({ id, step }) => id === idOf(toolCallId as string) && step?.status !== "done"),
      content,
    );
  }

  const edited = proposals.find(({ step }) => step?.id.endsWith(IN_STATE));
  const open = edited && edited.revision < FROM_A_PAGE;
  if (open && inState && isNews(kind, edited, inState.proposed)) {
    answers.set(edited, { proposal: edited, decided: inState.proposed });
  }
  return [...answers.values()];
}

/** It holds nothing of the case: a request is the browser's word, and must not be stored as the server's. */
export function decisionHalf(kind: Kind, { proposal, decided, why, editedFrom }: Answered) {
  const revision = proposal.decided ? proposal.revision + 1 : 0;
  return {
    id: proposal.id,
    kind: kind.name,
    decided,
    editedFrom,
    ...why,
    revision,
    steps: [decisionStep(decided, revision || "")],
  };
}
