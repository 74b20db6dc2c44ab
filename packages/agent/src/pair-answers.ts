import { callOf, type Kind, objectsIn, type StoredProposal, unreadable } from "@overrule/core";
import {
  callIdIn,
  callsIn,
  LEGACY_INTERRUPT,
  type Message,
  newestCalls,
  proposalId,
  proposalInCall,
  type Resumed,
  type RunRequest,
  readAnswer,
  resumedIn,
  runOf,
} from "@overrule/events";
import { fingerprint } from "@overrule/language";
import { isReplaced } from "./second-answers.ts";
import type { Pairing } from "./stored-proposals.ts";

const MAX_ANSWERS = 100;

/** The ids under which the proposals of some calls and interrupts are stored, the newest first. */
export function idsToFind(threadId: string, calls: readonly { id: string }[], resumed: readonly Resumed[]) {
  const sources = [
    ...calls.map(({ id }) => id),
    ...resumed.flatMap(({ interruptId, payload }) => [interruptId, callIdIn(payload) ?? []].flat()),
  ];
  return [...new Set(sources.toReversed())].slice(0, MAX_ANSWERS).map((id) => proposalId(threadId, id));
}

/**
 * The messages of the latest turn. Older answers came in an earlier request, perhaps from someone
 * else.
 */
function latestTurn(messages: readonly Message[]) {
  const end = messages.findLastIndex(({ role }) => role !== "user");
  return messages.slice(messages.findLastIndex(({ role }, index) => role === "user" && index < end) + 1);
}

const isCase = (stored: string, given: string) => stored === given || stored === `case-${fingerprint(given)}`;

/**
 * Finds the stored proposal that an answer to an interrupt refers to. `proposals` is newest first.
 */
export function interruptedBy(proposals: readonly StoredProposal[], { interruptId, key }: Resumed) {
  const interrupted = proposals.filter(({ step }) => step?.interrupt);
  const [lastAsked] = interrupted;
  const proposal = interrupted.find(({ step }) =>
    step?.interruptAliases
      ? [step.interrupt, ...step.interruptAliases].includes(fingerprint(key))
      : step?.interrupt === fingerprint(interruptId),
  );
  // An answer with no interrupt id applies only to the last run, and only if that run had a single
  // interrupt.
  const isOfLastRun = proposal && lastAsked && runOf(proposal) === runOf(lastAsked);
  return !key.startsWith(LEGACY_INTERRUPT) || isOfLastRun ? proposal : undefined;
}

/**
 * From the proposals with one call id (newest first), returns those that await an answer, in call
 * order.
 */
function awaitingAnswer(proposals: readonly StoredProposal[]) {
  const [newest] = proposals;
  // A call that is done was answered by the agent's own tool, and one with an interrupt is answered by `resume`.
  return proposals
    .filter((each) => newest && runOf(each) === runOf(newest) && each.step?.status !== "done" && !each.step?.interrupt)
    .sort((a, b) => a.id.localeCompare(b.id, "en", { numeric: true }));
}

/** The arguments of each call that the request has under an id, oldest first. */
const writtenUnder = (input: RunRequest, id: string) =>
  callsIn(input.messages).flatMap((call) => (call.id === id ? objectsIn(call.function.arguments || "{}") : []));

/** An agent may have interrupts that are not about this kind, and no proposal of it is stored for those. */
function couldAnswer(kind: Kind, payload: unknown) {
  const proposed = { decision: kind.spec.decisions[0] ?? "" };
  try {
    return !!kind.fromAnswer || !!readAnswer(kind, payload, { proposed });
  } catch {
    return false;
  }
}

/**
 * Whether the request's newest call with an id matches the stored proposal. If that call could not
 * be read or stored, its answer must not be attached to an earlier call with the same id.
 */
function isStoredCall(kind: Kind, written: readonly unknown[], { proposed, caseId }: StoredProposal, count: number) {
  return written.slice(-count).some((args) => {
    const copy = proposalInCall(kind, args);
    if (!copy || written.length === 1) return !!copy;
    // Text is redacted when it is stored.
    const sameValues = Object.entries(proposed).every(
      ([name, value]) =>
        value === copy.proposed[name] || (typeof value === "string" && (name !== "decision" || value.includes("["))),
    );
    return sameValues && (!copy.caseId || !caseId || isCase(caseId, copy.caseId));
  });
}

/** An answer in `resume` has no `message`. */
type Paired = [proposal: StoredProposal, answer: unknown, message?: { isHistory: boolean }];

/** The tool messages and resumed interrupts of a request that may answer a kind's proposals. */
export function answersInRequest(kind: Kind, input: RunRequest) {
  const idOf = (source: string) => proposalId(input.threadId, source);
  const turn = new Set(latestTurn(input.messages));
  const lastReply = input.messages.findLastIndex(({ role }) => role === "assistant");
  const newest = newestCalls(input.messages);
  const calls = newest.filter(({ calls }) => calls.some(({ name }) => name === kind.tool));
  const answered = calls.filter(({ results }) => results.some((message) => turn.has(message)));
  const resumed = resumedIn(input);

  function pair(proposals: readonly StoredProposal[], pairing: Pairing, onUnreadable: (error: unknown) => void) {
    const storedUnder = (id: string) => proposals.filter((proposal) => callOf(proposal.id) === idOf(id));
    const hasUnstored = (id: string) =>
      writtenUnder(input, id).filter((args) => proposalInCall(kind, args)).length > storedUnder(id).length;

    /** A thread may go on to another subject's case and reuse the id there, so then its answer still waits, unreported. */
    function missing(ids: readonly string[], isCertain: boolean) {
      const isErased = ids.map((id) => pairing.isErased(idOf(id)));
      if (isErased.includes(false)) pairing.missing(isCertain);
      else if (ids.some((id) => writtenUnder(input, id).length > 1)) pairing.missing(false);
    }

    /** Whether a proposal was made after the last result under its id, leaving out the `answers` that it has got since. */
    function followsLastResult(id: string, { step }: StoredProposal, answers: number) {
      const last = input.messages.filter(({ toolCallId }) => toolCallId === id).at(-1 - answers);
      return !!last?.id && !!step?.after?.includes(fingerprint(last.id));
    }

    function ofInterrupt(answer: Resumed): Paired[] {
      const open = newest.filter(({ message, results }) => message && turn.has(message) && results.length === 0);
      const isStored = (id: string) => storedUnder(id).some((each) => !each.decided && followsLastResult(id, each, 0));
      const unstored = open.filter((call) => calls.includes(call) && hasUnstored(call.id) && !isStored(call.id));
      const proposal = interruptedBy(proposals, answer);
      const lastAsked = proposals.find(({ step }) => step?.interrupt);
      if (proposal) {
        // Some frameworks give every interrupt the same id, so this may be the proposal of an earlier question.
        const isOfLaterCall = !!proposal.decided && unstored.length > 0;
        if (isOfLaterCall || (proposal.decided && (proposal.revision === 0 || isReplaced(proposal))))
          pairing.missing(false);
        if (!isOfLaterCall && !pairing.holds(unstored.length > 0)) return [[proposal, answer.payload]];
      } else if (
        answer.key === LEGACY_INTERRUPT &&
        !lastAsked?.decided &&
        lastAsked?.step?.interruptAliases?.length === 1
      )
        onUnreadable(unreadable(kind.name, "answer", "it names none of the pending interrupts"));
      else if (unstored.length > 0)
        missing(
          unstored.map(({ id }) => id),
          true,
        );
      else if (open.length === 0 && couldAnswer(kind, answer.payload)) pairing.missing(false);
      return [];
    }

    function ofToolMessages({ id, results }: (typeof answered)[number]): Paired[] {
      const isAnswer = (message: Message) => !message.error && turn.has(message);
      if (!results.some(isAnswer)) return [];
      const waiting = awaitingAnswer(storedUnder(id));
      const isDoubtful = hasUnstored(id) && !waiting.some((each) => followsLastResult(id, each, waiting.length));
      // An answer that the agent has replied to came in an earlier request too, which reports it if it is lost.
      const isNew = results.some((message) => input.messages.indexOf(message) > lastReply);
      if (isDoubtful && waiting.length === 0) missing([id], isNew);
      else if (pairing.holds(isDoubtful)) return [];
      else if (isDoubtful && waiting.every(({ decided }) => decided)) pairing.missing(false);
      const after = waiting.flatMap(({ step }) => step?.after ?? []);
      const lastOld = results.findLastIndex((message) => after.includes(fingerprint(message.id ?? "")));
      return results.slice(lastOld + 1).flatMap((message, index): Paired[] => {
        const proposal = waiting[index] ?? waiting.at(-1);
        const fits =
          proposal && isAnswer(message) && isStoredCall(kind, writtenUnder(input, id), proposal, waiting.length);
        const isHistory = input.messages.indexOf(message) < lastReply;
        return fits && !(isDoubtful && proposal.decided) ? [[proposal, message.content, { isHistory }]] : [];
      });
    }

    return [...resumed.flatMap(ofInterrupt), ...answered.flatMap(ofToolMessages)];
  }

  return {
    /** The ids by which their proposals are found. */
    ids: idsToFind(input.threadId, [...(resumed.length > 0 ? calls : []), ...answered], resumed),
    /** Gives each answer its stored proposal, or tells `pairing` that it has none yet. */
    pair,
  };
}
