import type { Client } from "@overrule/client";
import { type Action, callOf, type Kind, objectsIn, type StoredProposal, unreadable } from "@overrule/core";
import {
  callIdIn,
  callsIn,
  decisionStep,
  editIn,
  IN_STATE,
  LEGACY_INTERRUPT,
  type Message,
  newestCalls,
  proposalId,
  proposalInCall,
  type Resumed,
  type RunRequest,
  readAnswer,
  readState,
  resumedIn,
  runOf,
  type Why,
} from "@overrule/events";
import { fingerprint } from "@overrule/language";
import { draftIn, isNewAction } from "./drafts-in-requests.ts";
import { lastArguments } from "./earlier-calls.ts";

const MAX_ANSWERS = 100;
/**
 * A page uses its clock as an edit's revision, so revisions above this came from a page, whose
 * record is more complete.
 */
const MIN_PAGE_REVISION = 1e12;

/**
 * The messages of the latest turn. Older answers came in an earlier request, perhaps from someone
 * else.
 */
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

/** The runtime stores a case's id that is an e-mail address as a fingerprint. */
const isHashedCaseId = (caseId: string | null) => /^case-[0-9a-z]{11,13}$/.test(caseId ?? "");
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

/**
 * Whether the request's newest call with an id matches the stored proposal. If that call could not
 * be read or stored, its answer must not be attached to an earlier call with the same id.
 */
function isStoredCall(kind: Kind, input: RunRequest, id: string, { proposed, caseId }: StoredProposal, count: number) {
  const written = callsIn(input.messages).flatMap((call) =>
    call.id === id ? objectsIn(call.function.arguments || "{}") : [],
  );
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

/** The request's copy of a proposal's arguments, which the runtime does not keep. The .NET clients put it in the answer. */
function writtenFor(input: RunRequest, { id }: StoredProposal, answer: unknown) {
  const call = callsIn(input.messages).findLast((each) => proposalId(input.threadId, each.id) === callOf(id));
  return call ? lastArguments(call.function.arguments) : callIdIn(answer) && editIn(answer)?.args;
}

/**
 * Reads the decisions in a request. Each is interpreted against the proposal stored in the runtime,
 * never the request's own copy. An answer to a proposal that was never stored is ignored.
 */
export async function answersIn(
  client: Client,
  kind: Kind,
  input: RunRequest,
  runsCase: string | undefined,
  onUnreadable: (error: unknown) => void,
): Promise<Answered[]> {
  const idOf = (source: string) => proposalId(input.threadId, source);
  const turn = new Set(latestTurn(input.messages));
  const calls = newestCalls(input.messages).filter(({ calls }) => calls.some(({ name }) => name === kind.tool));
  const answered = calls.filter(({ results }) => results.some((message) => turn.has(message)));
  const resumed = resumedIn(input);
  let stateProblem: Error | undefined;
  const inState = readState(kind, input.state, (error) => {
    stateProblem = error;
  });
  if (answered.length === 0 && resumed.length === 0 && !inState && !stateProblem) return [];

  const sources = [
    ...(resumed.length > 0 ? calls : []).map(({ id }) => id),
    ...answered.map(({ id }) => id),
    ...resumed.flatMap(({ interruptId, payload }) => [interruptId, callIdIn(payload) ?? []].flat()),
  ];
  const ids = [...new Set(sources.toReversed())].slice(0, MAX_ANSWERS).map(idOf);
  const found = await client("POST /v1/traces/find", { kind: kind.name, ids, caseId: inState?.caseId ?? runsCase });
  // Proposals that were found only by case id may belong to another thread.
  const proposals = found.proposals.filter(
    ({ id, step }) => ids.includes(callOf(id)) || (step && callOf(id) === idOf(step.id)),
  );

  const answers = new Map<StoredProposal, Answered>();
  function read(proposal: StoredProposal | undefined, content: unknown) {
    if (!proposal || proposal.decided || proposal.revision > 0 || answers.has(proposal)) return;
    const caseId = isHashedCaseId(proposal.caseId) ? undefined : proposal.caseId;
    try {
      const answer = readAnswer(
        kind,
        content,
        {
          ...proposal,
          caseId,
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
  const lastAsked = proposals.find(({ step }) => step?.interrupt);
  for (const answer of resumed) {
    const proposal = interruptedBy(proposals, answer);
    if (proposal) read(proposal, answer.payload);
    else if (answer.key === LEGACY_INTERRUPT && !lastAsked?.decided && lastAsked?.step?.interruptAliases?.length === 1)
      onUnreadable(unreadable(kind.name, "answer", "it names none of the pending interrupts"));
  }
  for (const { id, results } of answered) {
    const waiting = awaitingAnswer(proposals.filter((proposal) => callOf(proposal.id) === idOf(id)));
    const after = waiting.flatMap(({ step }) => step?.after ?? []);
    const lastOld = results.findLastIndex((message) => after.includes(fingerprint(message.id ?? "")));
    results.slice(lastOld + 1).forEach((message, index) => {
      const proposal = waiting[index] ?? waiting.at(-1);
      if (proposal && !message.error && turn.has(message) && isStoredCall(kind, input, id, proposal, waiting.length))
        read(proposal, message.content);
    });
  }

  const edited = proposals.find(({ step }) => step?.id.endsWith(IN_STATE));
  const open = edited && edited.revision < MIN_PAGE_REVISION;
  if (open && stateProblem) onUnreadable(stateProblem);
  else if (open && inState && isNewAction(kind, edited, inState.proposed)) {
    answers.set(edited, { proposal: edited, decided: inState.proposed });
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
