import { type Action, type Attempt, fold, type StoredProposal, sameAction } from "@overrule/core";
import { checksumOf, type ResumedRun } from "./resumed-run.ts";
import type { Pairing } from "./stored-proposals.ts";

const ANSWERED_BEFORE =
  "It differs from the stored answer to the same interrupt or call. That one stands, because it was recorded on purpose or its run is not known to have failed.";

/** Whether a second answer gave a trace its revision. */
export const isReplaced = ({ revision, step }: StoredProposal) =>
  !!step?.attempts?.some((attempt) => attempt.revision === revision);

/** A page's own record has its clock as the revision, and an answer that it only observed has revision 1. */
const isOnPurpose = (proposal: StoredProposal) =>
  proposal.reviewedAt !== undefined || (proposal.revision > 1 && !isReplaced(proposal));

const isPlain = (value: unknown) =>
  typeof value === "string" ? /^[a-z][\w -]*$/i.test(value) : typeof value !== "object";

/** Whether an action is surely not the stored decision. The runtime redacts, replaces and converts what it stores. */
function differsFromStored({ proposed, decided }: StoredProposal, action: Action) {
  const entries = Object.entries(decided ?? {}).filter(([, value]) => !`${value}`.includes("["));
  const isOther = ([name, value]: [string, unknown], given = action[name]) =>
    typeof value === typeof given &&
    isPlain(value) &&
    isPlain(given) &&
    (typeof value === "string" ? fold(value) !== fold(`${given}`) : value !== given);
  const stored = Object.fromEntries(entries) as Action;
  if (stored.decision !== undefined && stored.decision !== action.decision) return true;
  const wasAccepted = !!decided && sameAction(proposed, decided);
  return entries.some((entry) => isOther(entry)) || (wasAccepted && !sameAction(stored, action));
}

/** Whether each run that carried an answer to a proposal failed, so that it may be answered again. */
export const hasFailed = ({ step }: StoredProposal) => !!step?.attempts?.every(({ failed }) => failed);

interface Answer {
  /** As it was sent. */
  content: unknown;
  /** Undefined if it decides nothing. */
  decided?: Action;
  /** Its draft is not the stored one. */
  isOtherText?: boolean;
  /** It came in `resume`, and not as a tool message. */
  isResume: boolean;
  /** The agent has replied to it, so the request only repeats it. */
  isHistory: boolean;
}

interface Verdict {
  /** To add to the proposal's step. */
  attempt?: Attempt;
  /** Whether the answer is to be stored, and with which revision if it replaces another. */
  isStored?: boolean;
  revision?: number;
}

/**
 * What to store of an answer. Interrupt and call ids are reused and requests are replayed, so it replaces a decision only
 * if every run that carried an earlier answer failed. Otherwise it waits for a proposal of its own, and is then reported.
 */
export function weighAnswer(
  pairing: Pairing,
  run: ResumedRun | undefined,
  proposal: StoredProposal,
  { content, decided, isOtherText, isResume, isHistory }: Answer,
): Verdict {
  const answer = checksumOf(content);
  if (!proposal.decided)
    return decided && proposal.revision === 0 ? { isStored: true, attempt: run?.carry(proposal, answer) } : {};

  const attempts = proposal.step?.attempts ?? [];
  if (attempts.some((each) => each.at === run?.at && each.run === run.run)) return {};
  const earlier = attempts.filter(({ at }) => !run || !pairing.isRetry || at < run.at);
  // It failed, and the person's next answer was stored first.
  if (earlier.length < attempts.length && run?.failureFor(proposal)) return {};

  const last = earlier.at(-1);
  const isRepeat = last?.answer === answer;
  const isReplay = earlier.some((each) => each.run === run?.run && each.answer === answer);
  const isShown = !!run?.isLastCall(proposal) && !(isResume && run.hasResult(proposal));
  // An agent may go on after its connection has dropped, and only the request's calls show that it has not.
  const isOpen =
    !!last && earlier.every(({ failed, turn }) => turn === run?.turn && (failed === "error" || (failed && isShown)));
  if (isHistory && !(isOpen && isRepeat)) return {};

  if (run && isOpen && decided && !isRepeat && !isReplay && !isOnPurpose(proposal)) {
    if (pairing.holds(!isShown)) return {};
    // Revision 1 is that of a page that observed the first answer.
    const revision = Math.max(proposal.revision, 1) + 1;
    return { isStored: true, revision, attempt: run.carry(proposal, answer, revision) };
  }
  if (decided && !isRepeat && (isOtherText || differsFromStored(proposal, decided))) {
    // A host may well record something other than what it tells the agent.
    if (last || !isOnPurpose(proposal)) pairing.missing(true, ANSWERED_BEFORE);
    return {};
  }
  if (!run || (isReplay && !isOpen)) return {};
  if (isOpen || attempts.length === 0) return { attempt: run.carry(proposal, answer) };
  // The earlier run's failure may still be on its way, and must not reopen a question that has been answered since.
  return { attempt: { at: run.at, run: run.run, turn: run.turn, answer } };
}
