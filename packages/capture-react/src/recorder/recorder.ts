import { type ClientOptions, createClientWithoutRetry } from "@overrule/client";
import { type Action, type Case, isUnreadable, type Kind, type SignedIn, type Step } from "@overrule/core";
import { identical, type Proposal, readAnswer, type Why } from "@overrule/events";
import { createUploader } from "../delivery/uploader.ts";
import { caseActions } from "./case-actions.ts";
import { createCases } from "./cases.ts";
import { type Draft, newDraft, stepFor, traceOf, withStep } from "./draft.ts";
import { createWatcher } from "./watch.ts";

export interface RecorderOptions extends SignedIn {
  /** Where the runtime is mounted. */
  endpoint: string;
  /** The kinds that the page captures. An agent that is declared with `defineAgent` needs no entry. */
  kinds?: readonly Kind[];
  /** For a host whose session is not a cookie: add its header here. */
  fetch?: ClientOptions["fetch"];
  /** Capture never throws into the page. Its failures come here, or else go to the console. */
  onError?: (error: unknown) => void;
}

export type Recorder = ReturnType<typeof createRecorder>;

/** Pairs the agent's proposals with one person's decisions, and sends each pair as a minimized trace. */
export function createRecorder({
  endpoint,
  kinds = [],
  fetch,
  person,
  tenant,
  onError: report,
}: RecorderOptions & Required<Pick<RecorderOptions, "fetch" | "onError">>) {
  const listeners = new Set<() => void>();
  const order = new WeakMap<Step, number>();
  let moment = 0;
  let changes = 0;
  /** The steps before this moment came before the person last allowed capture. */
  let consentedFrom = 0;
  let clock = 0;
  const reported = new Set<string>();

  /** What could not be read goes to the preflight too. That report holds no value, and is not tried again. */
  function onError(error: unknown) {
    if (isUnreadable(error)) {
      if (reported.has(error.message)) return;
      // A list of cases has the same fault in every row.
      if (error.unreadable.part === "case") reported.add(error.message);
      if (uploader.mayCapture()) client("POST /v1/preflight/unreadable", error.unreadable).catch(() => {});
    }
    report(error);
  }

  function noteConsent() {
    if (uploader.delivery().consent === "not-given") consentedFrom = moment;
  }
  const predatesConsent = (step?: Step) => step?.by === "person" && (order.get(step) ?? moment) < consentedFrom;
  const decidedBeforeConsent = (draft?: Draft) =>
    predatesConsent(draft?.steps.findLast(({ type }) => type === "decision"));

  function onChange() {
    noteConsent();
    changes++;
    for (const listener of listeners) listener();
  }
  const signedIn = { person, ...(tenant && { tenant }) };
  const client = createClientWithoutRetry(endpoint, fetch);
  const uploader = createUploader(client, endpoint, signedIn, onChange, onError);
  const cases = createCases(onChange);
  function outgoing(draft: Draft) {
    const trace = { ...traceOf(draft, order, predatesConsent), capturedFor: signedIn };
    return kinds.find(({ name }) => name === draft.kind)?.editable?.withoutTexts(trace, draft.texts) ?? trace;
  }

  function onStep(step: Step) {
    order.set(step, moment++);
    noteConsent();
    return step;
  }

  /** Revisions follow the clock, so that a later change outranks an earlier one across reloads and tabs. */
  function commit(draft: Draft) {
    clock = Math.max(clock + 1, Date.now());
    // An observed answer gets revision 1, because another tab, or this page before a reload, may have sent a fuller
    // version. That still outranks the middleware's revision 0, which lacks the person's steps.
    const next = { ...draft, revision: draft.observed && draft.revision === undefined ? 1 : clock };
    // Consent is not retroactive. But if an earlier decision was captured, its undo is still sent.
    const maySend = !decidedBeforeConsent(draft) || (draft.sent && !draft.decided);
    cases.put({ ...next, sent: draft.sent || maySend }, false);
    if (maySend) uploader.send(outgoing(next));
  }

  function decide(draft: Draft, decided: Action, why: Why, observed?: boolean) {
    const same = identical(draft.decided, decided);
    // Adjusting a decision from before consent is a new decision.
    const step = stepFor(!same && decidedBeforeConsent(draft) ? { ...draft, decided: undefined } : draft, decided);
    const next = {
      ...(step ? withStep(draft, onStep(step)) : draft),
      decided,
      observed,
      why: step ? why : { ...draft.why, ...why },
      // Consent may have ended with an erasure, whose tombstone blocks the trace's id permanently.
      ...(step && draft.sent && decidedBeforeConsent(draft) && { sentAs: newDraft(draft.kind).id }),
    };
    if (same && JSON.stringify(next.why) === JSON.stringify(draft.why)) return;
    const asked = "reason" in why || (!step && draft.asked);
    commit({ ...next, asked, decidedAt: same ? draft.decidedAt : new Date().toISOString() });
  }

  /** The reader may remember a proposal for longer than the page does. */
  function draftOf(proposal: Proposal) {
    cases.propose(proposal);
    return cases.ofProposal(proposal) as Draft;
  }

  const watch = createWatcher(
    kinds,
    (kind) => ({
      onStep,
      onUnreadable: onError,
      onProposal: cases.propose,
      onCheck: (proposal, check) => cases.put({ ...draftOf(proposal), check }, false),
      onEdit: (proposal, action) => decide(draftOf(proposal), action, {}),
      onAnswer(proposal, content, isAgain) {
        const draft = draftOf(proposal);
        // After a request that failed, the person may answer otherwise.
        if (!draft.decided || (isAgain && draft.observed)) {
          const answer = readAnswer(kind, content, proposal, onError);
          return answer && decide(draft, answer.decided, answer.why, true);
        }
        // A decision that the page reported takes precedence. The answer that it then sent to the agent can only add a
        // reason.
        try {
          const answer = readAnswer(kind, content, proposal);
          if (answer?.decided.decision !== draft.decided.decision || draft.why.reason) return;
          decide(draft, draft.decided, { ...draft.why, ...answer.why }, draft.observed);
        } catch {
          // The decision is captured already, so an answer that cannot be read is no loss.
        }
      },
    }),
    onError,
  );

  return {
    kinds,
    watch,
    forCase: (kind: Kind, given: Case, seen?: Proposal) =>
      caseActions({ cases, decide, commit, onStep, onError }, kind, given, seen),
    onError,
    client,
    signedIn,
    uploader,
    cases,
    decidedBeforeConsent,
    /** What would be sent for each case on screen that is not decided yet. */
    previews: () => cases.onScreen().flatMap((draft) => (draft && !draft.decided ? outgoing(draft) : [])),

    /** Grows with every change. */
    changes: () => changes,
    subscribe(listener: () => void) {
      listeners.add(listener);
      return () => void listeners.delete(listener);
    },
  };
}
