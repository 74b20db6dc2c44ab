import { type Action, callOf, type Kind, type StoredProposal, unreadable } from "@overrule/core";
import {
  callIdIn,
  callsIn,
  decisionStep,
  editIn,
  IN_STATE,
  onlyClears,
  proposalId,
  type RunRequest,
  readAnswer,
  readState,
  type Why,
} from "@overrule/events";
import { draftIn, isNewAction } from "./drafts-in-requests.ts";
import { lastArguments } from "./earlier-calls.ts";
import { answersInRequest } from "./pair-answers.ts";
import type { Pairing } from "./stored-proposals.ts";

/**
 * A page uses its clock as an edit's revision, so revisions above this came from a page, whose
 * record is more complete.
 */
const MIN_PAGE_REVISION = 1e12;

export interface Answered {
  proposal: StoredProposal;
  decided: Action;
  why?: Why;
  editedFrom?: string;
}

/** The runtime stores a case's id that is an e-mail address as a fingerprint. */
const isHashedCaseId = (caseId: string | null) => /^case-[0-9a-z]{11,13}$/.test(caseId ?? "");
/** The request's copy of a proposal's arguments, which the runtime does not keep. The .NET clients put it in the answer. */
function writtenFor(input: RunRequest, { id }: StoredProposal, answer: unknown) {
  const call = callsIn(input.messages).findLast((each) => proposalId(input.threadId, each.id) === callOf(id));
  return call ? lastArguments(call.function.arguments) : callIdIn(answer) && editIn(answer)?.args;
}

/**
 * Reads the decisions in a request. Each is interpreted against the proposal stored in the runtime,
 * never the request's own copy.
 */
export async function answersIn(
  pairing: Pairing,
  kind: Kind,
  input: RunRequest,
  runsCase: string | undefined,
  onUnreadable: (error: unknown) => void,
): Promise<Answered[]> {
  const asked = answersInRequest(kind, input);
  let stateProblem: Error | undefined;
  const inState = readState(kind, input.state, (error) => {
    stateProblem = error;
  });
  if (asked.ids.length === 0 && !inState && !stateProblem) return [];

  const caseId = inState?.caseId ?? runsCase;
  const { proposals: found } = await pairing.find({ kind: kind.name, ids: asked.ids, caseId });
  // Proposals that were found only by case id may belong to another thread.
  const proposals = found.filter(
    ({ id, step }) => asked.ids.includes(callOf(id)) || (step && callOf(id) === proposalId(input.threadId, step.id)),
  );

  const answers = new Map<StoredProposal, Answered>();
  function read(proposal: StoredProposal, content: unknown) {
    if (proposal.decided || proposal.revision > 0 || answers.has(proposal)) return;
    const ownCase = isHashedCaseId(proposal.caseId) ? undefined : proposal.caseId;
    try {
      const answer = readAnswer(
        kind,
        content,
        {
          ...proposal,
          caseId: ownCase,
          partial: proposal.step?.status === "failed",
          written: writtenFor(input, proposal, content),
        },
        onUnreadable,
      );
      if (answer) answers.set(proposal, { proposal, ...answer, editedFrom: draftIn(kind, input, proposal) });
    } catch (error) {
      onUnreadable(error);
    }
  }
  for (const [proposal, content] of asked.pair(proposals, pairing, onUnreadable)) read(proposal, content);

  const edited = proposals.find(({ step }) => step?.id.endsWith(IN_STATE));
  // By the time of a retry, a decision on it may have come from a later request.
  const isOpen = edited && edited.revision < MIN_PAGE_REVISION && !(pairing.isRetry && edited.decided);
  if (!edited && inState && caseId) pairing.missing(false);
  else if (isOpen && stateProblem) onUnreadable(stateProblem);
  else if (isOpen && inState && isNewAction(kind, edited, inState.proposed)) {
    if (onlyClears(edited.proposed, inState.proposed))
      onUnreadable(unreadable(kind.name, "answer", "it clears a parameter"));
    else answers.set(edited, { proposal: edited, decided: inState.proposed });
  }
  return [...answers.values()];
}

/**
 * Includes no case data: the request comes from the browser, and must not be stored as trusted
 * server data.
 */
export function decisionHalf(kind: Kind, { proposal, decided, why, editedFrom }: Answered) {
  const revision = proposal.decided ? proposal.revision + 1 : 0;
  return {
    id: proposal.id,
    kind: kind.name,
    decided,
    editedFrom,
    ...why,
    revision,
    // With the proposal's step, so that the decision is put after it.
    steps: [proposal.step ?? [], decisionStep(decided, revision || "")].flat(),
  };
}
