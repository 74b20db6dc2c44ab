import { asObject, Recent } from "@overrule/core";
import { isOtherPersonSignedIn } from "../delivery/session-check.ts";
import type { Recorder } from "../recorder/recorder.ts";
import type { AgentThread } from "./agent-thread.ts";
import { answerFor, type CallDecision } from "./answers.ts";
import { createReviewQueue, withoutChat } from "./review-queue.ts";
import { createStoredList } from "./stored-list.ts";
import { createThreadWatcher } from "./thread-watcher.ts";
import type { Call, WaitingCall } from "./waiting-calls.ts";

/**
 * Carries out a call that the person has approved or edited. What it returns is given to the agent as `result`. Keep
 * `ids` with what was done: a later undo names the call by them.
 */
export type RunCall = (call: Call, ids: { threadId: string; callId: string }) => unknown;

export interface Approval extends WaitingCall {
  /**
   * `busy`: the decision is being carried out. `held`: it waits for the agent's other interrupts, which are answered
   * together. `answered-elsewhere`: it was answered in another tab, or before a reload.
   */
  status: "open" | "busy" | "held" | "answered-elsewhere";
  decision?: CallDecision;
  /** Why the last decision did not go through. The call is open again. */
  error?: unknown;
  /** Answers the agent and tells Overrule, if the call is `open`. Resolves to whether it did, and never rejects. */
  decide(decision: CallDecision): Promise<boolean>;
  /** Makes a call that is `held` or `answered-elsewhere` open again. */
  reopen(): void;
  /** Puts a stopped call away, and records nothing. */
  dismiss(): void;
}

/** What this tab has done with a call. A call that is `done` may be listed a moment longer, until its result is in. */
type Progress = Pick<Approval, "decision" | "error"> & { status?: "busy" | "held" | "done" };

/** The message of `Approval.error` where the session now belongs to someone else. */
export const OTHER_PERSON = "Someone else has signed in.";

const MAX_REMEMBERED = 200;

/** An edit that changes nothing is an acceptance, and a blank reason is none. */
function normalized({ call: proposed }: WaitingCall, given: CallDecision): CallDecision {
  const why = { reason: given.reason?.trim() || undefined, oneOff: given.oneOff || undefined };
  const isUnchanged = given.outcome === "edited" && JSON.stringify(given.call) === JSON.stringify(proposed);
  return isUnchanged ? { outcome: "accepted", ...why } : { ...given, ...why };
}

/** `JSON.parse` rounds a whole number beyond 2^53, such as a 64-bit id, so it cannot be sent back as it was written. */
function hasRoundedNumber(value: unknown): boolean {
  if (typeof value === "number") return Math.abs(value) > Number.MAX_SAFE_INTEGER;
  return Object.values(asObject(value) ?? {}).some(hasRoundedNumber);
}

function createApprovalStore(recorder: Recorder) {
  const listeners = new Set<() => void>();
  const progress = new Recent<string, Progress>(MAX_REMEMBERED);
  /** The calls that were answered in any tab, so that none is carried out twice. */
  const answered = createStoredList("answered", recorder.uploader.owner);
  /** "id agent" for each call. A review needs the agent's name, which restored messages do not give. */
  const askedBy = createStoredList("asked", recorder.uploader.owner);
  const reviews = createReviewQueue(recorder, onChange);
  const { watch, threads } = createThreadWatcher(onChange, (calls, isReplay) => {
    for (const { id, agent } of calls) {
      if (agent) askedBy.set(`${id} ${agent}`, true);
      // If the agent asks again about a call that was answered, that is a new question.
      if (statusOf(id) === "done" || (!isReplay && statusOf(id) === "answered-elsewhere")) reopen(id);
    }
  });
  let version = 0;

  function onChange() {
    version++;
    for (const listener of listeners) listener();
  }

  function update(id: string, next: Progress) {
    progress.set(id, next);
    onChange();
  }

  function reopen(id: string, error?: unknown) {
    answered.set(id, false);
    update(id, { error });
  }

  const statusOf = (id: string) => {
    const own = progress.get(id)?.status;
    const isAnswered = answered.read().includes(id);
    return isAnswered && (own ?? "held") === "held" ? "answered-elsewhere" : (own ?? "open");
  };

  /**
   * Snapshots the thread before the answer, and returns a function that sends the review to Overrule. The middleware
   * stores an answer too, but only if another run follows and Overrule is up at that moment.
   */
  function prepareReview(thread: AgentThread, call: WaitingCall, decision: CallDecision) {
    const { callId } = call;
    const prefix = `${call.id} `;
    const agent =
      call.agent ??
      askedBy
        .read()
        .findLast((entry) => entry.startsWith(prefix))
        ?.slice(prefix.length);
    const { threadId } = thread.agent;
    const messages = withoutChat(thread.agent.messages);
    // A review names its call by id alone. Where that would be ambiguous, only the middleware can pair them.
    const isNamed =
      messages.some(({ toolCalls }) => toolCalls?.some(({ id }) => id === callId)) && !thread.isSharedId(callId);
    return () => agent && isNamed && void reviews.add({ agent, threadId, callId, ...decision, messages });
  }

  function resumeIfAllDecided(thread: AgentThread) {
    const asked = thread.calls().filter(({ interrupt }) => interrupt);
    if (asked.some(({ id }) => statusOf(id) !== "held")) return;
    const decided = asked.map((call) => [call, progress.get(call.id)?.decision as CallDecision] as const);
    const sendReviews = decided.map((each) => prepareReview(thread, ...each));
    thread.resume(decided);
    for (const { id } of asked) finish(id);
    for (const send of sendReviews) send();
  }

  function finish(id: string) {
    answered.set(id, true);
    update(id, { status: "done" });
  }

  async function decide(thread: AgentThread, call: WaitingCall, given: CallDecision, run?: RunCall) {
    const { id, interrupt, state } = call;
    const isWaiting = () => thread.calls().some((other) => other.id === id);
    if (statusOf(id) !== "open" || !isWaiting()) return false;
    const decision = normalized(call, given);
    const edited = decision.outcome === "edited" ? decision.call : undefined;
    const toRun = decision.outcome !== "rejected" && (edited ?? call.call);
    // Mark it at once, so that another tab cannot execute it too.
    if (!interrupt) answered.set(id, true);
    update(id, { status: "busy", decision });
    try {
      if (edited && !(edited.name === call.call.name ? call.canEdit : call.canSwap))
        throw new Error("The agent takes no edits of this call.");
      if (hasRoundedNumber(edited ?? (run && !interrupt && toRun)))
        throw new Error("This call holds a number with too many digits for a browser to pass on unchanged.");
      if (toRun && state === "stopped" && !run) throw new Error("Give `onRun` to carry out a stopped call.");
      if (await isOtherPersonSignedIn(recorder)) throw new Error(OTHER_PERSON);
      if (!isWaiting()) {
        reopen(id);
        return false;
      }
      if (interrupt) {
        update(id, { status: "held", decision });
        resumeIfAllDecided(thread);
        return true;
      }
      const sendReview = prepareReview(thread, call, decision);
      const result = toRun ? await run?.(toRun, { threadId: thread.agent.threadId, callId: call.callId }) : undefined;
      sendReview();
      if (state === "waiting" && isWaiting()) thread.answerCall(call, { ...answerFor(call.call, decision), result });
      finish(id);
      return true;
    } catch (error) {
      reopen(id, error);
      return false;
    }
  }

  const approvalsOf = (thread: AgentThread, run?: RunCall) =>
    thread.calls().flatMap((call): Approval | [] => {
      const status = statusOf(call.id);
      if (status === "done" || (status === "answered-elsewhere" && call.state === "stopped")) return [];
      return {
        ...call,
        ...progress.get(call.id),
        status,
        decide: (decision) => decide(thread, call, decision, run),
        reopen: () => void (["held", "answered-elsewhere"].includes(statusOf(call.id)) && reopen(call.id)),
        dismiss: () => void (call.state === "stopped" && finish(call.id)),
      };
    });

  return {
    watch,
    threads,
    reviews,
    approvals: (run?: RunCall) => threads().flatMap((thread) => approvalsOf(thread, run)),
    version: () => version,
    subscribe(listener: () => void) {
      const onStorage = ({ key }: StorageEvent) => key === answered.key && onChange();
      listeners.add(listener);
      addEventListener("storage", onStorage);
      return () => {
        listeners.delete(listener);
        removeEventListener("storage", onStorage);
      };
    },
  };
}

/** Separate from the recorder, so that a page without approvals does not bundle this code. */
const stores = new WeakMap<Recorder, ReturnType<typeof createApprovalStore>>();

export function approvalStoreOf(recorder: Recorder) {
  const store = stores.get(recorder) ?? createApprovalStore(recorder);
  stores.set(recorder, store);
  return store;
}
