import { type Action, type Attempt, callOf, type Kind, type StoredProposal, unreadable } from "@overrule/core";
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
import { markOf } from "@overrule/language";
import { draftIn, isNewAction } from "./drafts-in-requests.ts";
import { lastArguments } from "./earlier-calls.ts";
import { answersInRequest } from "./pair-answers.ts";
import { type ResumedRun, withAttempt } from "./resumed-run.ts";
import { hasFailed, weighAnswer } from "./second-answers.ts";
import type { Pairing } from "./stored-proposals.ts";

/**
 * A page uses its clock as an edit's revision, so revisions above this came from a page, whose
 * record is more complete.
 */
const MIN_PAGE_REVISION = 1e12;

export interface Answered {
  proposal: StoredProposal;
  /** Absent where only the `attempt` is new. */
  decided?: Action;
  attempt?: Attempt;
  revision?: number;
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

/** Whether an answer's text is not the one that stands. */
function isOtherText(kind: Kind, { drafted, edit }: StoredProposal, decided?: Action) {
  const text = decided?.[kind.editable?.parameter ?? ""];
  return typeof text === "string" && markOf(text) !== (edit ?? drafted)?.mark;
}

/**
 * Reads the decisions in a request. Each is interpreted against the proposal stored in the runtime,
 * never the request's own copy.
 */
export async function answersIn(
  pairing: Pairing,
  run: ResumedRun,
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
  function read(proposal: StoredProposal, content: unknown, isHistory: boolean) {
    const isAwaited = proposal.decided ? hasFailed(proposal) && !isHistory : proposal.revision === 0;
    const report = isAwaited ? onUnreadable : () => {};
    const ownCase = isHashedCaseId(proposal.caseId) ? undefined : proposal.caseId;
    try {
      return readAnswer(
        kind,
        content,
        {
          ...proposal,
          caseId: ownCase,
          partial: proposal.step?.status === "failed",
          written: writtenFor(input, proposal, content),
        },
        report,
      );
    } catch (error) {
      report(error);
    }
  }
  const pairs = asked.pair(proposals, pairing, onUnreadable);
  for (const pair of pairs) {
    const [proposal, content, message] = pair;
    // Of several tool messages for a call that is decided, the earlier ones came in earlier requests.
    if (proposal.decided ? pair !== pairs.findLast(([other]) => other === proposal) : answers.has(proposal)) continue;
    const isHistory = !!message?.isHistory;
    const answer = read(proposal, content, isHistory);
    const { decided } = answer ?? {};
    const { isStored, ...verdict } = weighAnswer(pairing, run, proposal, {
      content,
      decided,
      isOtherText: isOtherText(kind, proposal, decided),
      isResume: !message,
      isHistory,
    });
    if (isStored)
      answers.set(proposal, { proposal, ...verdict, ...answer, editedFrom: draftIn(kind, input, proposal) });
    else if (verdict.attempt) answers.set(proposal, { proposal, ...verdict });
  }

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
export function decisionHalf(kind: Kind, answered: Answered, decided: Action) {
  const { proposal, why, editedFrom, attempt, revision = proposal.decided ? proposal.revision + 1 : 0 } = answered;
  return {
    id: proposal.id,
    kind: kind.name,
    decided,
    editedFrom,
    ...why,
    revision,
    // With the proposal's step, so that the decision is put after it.
    steps: [withAttempt(proposal, attempt) ?? [], decisionStep(decided, revision || "")].flat(),
  };
}
