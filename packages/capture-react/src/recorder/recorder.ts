import type { Client } from "@overrule/client";
import {
  type Action,
  createThreadReader,
  halfOf,
  type Kind,
  LONGEST_TEXT,
  MOST_STEPS,
  minimize,
  minimizeAction,
  type Proposal,
  type Step,
  type StreamEvent,
} from "@overrule/core";
import { createOutbox } from "./outbox.ts";

export interface OpenCase {
  id: string | number;
  /** Only the kind's declared facts are read from it. */
  facts: object;
  /** The host's id for the person that the case is about. */
  subject?: string;
}

export interface CaseState {
  proposal?: Proposal;
  decided?: Action;
  /** Both sides' steps, in the order seen. */
  steps: Step[];
}

/** `unavailable`: the person may not capture, or the runtime could not be asked. */
export type ConsentStatus = "loading" | "given" | "not-given" | "not-needed" | "unavailable";

const UNTOUCHED: CaseState = { steps: [] };

export type Recorder = ReturnType<typeof createRecorder>;

/** Pairs the agent's proposals with the person's decisions, and sends each pair as a minimized trace. */
export function createRecorder(client: Client, kinds: readonly Kind[], onError: (error: unknown) => void) {
  const outbox = createOutbox(client, onError);
  const listeners = new Set<() => void>();
  const readers = new Map<string, (event: StreamEvent) => void>();
  const cases = new Map<string, CaseState>();
  const onScreen = new Map<string, string>();
  let consent: ConsentStatus = "loading";
  let revision = 0;

  const keyOf = (kind: string, caseId: string | number | undefined) => `${kind}\n${caseId}`;
  const stateOf = (kind: string, caseId: string | number | undefined) => cases.get(keyOf(kind, caseId)) ?? UNTOUCHED;
  const notify = () => {
    for (const listener of listeners) listener();
  };

  function update(kind: string, caseId: string | number | undefined, state: CaseState) {
    cases.set(keyOf(kind, caseId), { ...state, steps: state.steps.slice(-MOST_STEPS) });
    notify();
  }

  function onProposal(proposal: Proposal) {
    const caseId = proposal.caseId ?? onScreen.get(proposal.kind);
    const before = stateOf(proposal.kind, caseId);
    if (before.proposal?.id === proposal.id) return;
    const earlier = before.decided ? [] : before.steps.filter(({ by }) => by === "person");
    update(proposal.kind, caseId, { proposal, steps: [...earlier, ...proposal.steps] });
  }

  async function settleConsent(answer: Promise<{ capturing: boolean; basis: string | null }>) {
    const { capturing, basis } = await answer;
    consent = capturing ? (basis === "consent" ? "given" : "not-needed") : "not-given";
    notify();
  }

  const personsStep = (type: Step["type"], name: string): Step => ({
    id: Math.random().toString(36).slice(2),
    by: "person",
    type,
    name,
  });

  return {
    kinds,
    stateOf,
    consent: () => consent,

    subscribe(listener: () => void) {
      listeners.add(listener);
      return () => void listeners.delete(listener);
    },

    loadConsent: () =>
      settleConsent(client("GET /v1/consent", {})).catch(() => {
        consent = "unavailable";
        notify();
      }),

    setConsent(granted: boolean) {
      if (!granted) outbox.empty();
      return settleConsent(client("POST /v1/consent", { granted }));
    },

    read(threadId: string, event: StreamEvent) {
      try {
        const read = readers.get(threadId) ?? createThreadReader(threadId, kinds, { onProposal });
        readers.set(threadId, read);
        read(event);
      } catch (error) {
        onError(error);
      }
    },

    /** A proposal that names no case belongs to the one that the person is looking at. */
    show: (kind: string, caseId: string | number) => void onScreen.set(kind, String(caseId)),

    step(kind: Kind, { id }: OpenCase, name: string) {
      const state = stateOf(kind.name, id);
      update(kind.name, id, { ...state, steps: [...state.steps, personsStep("step", name)] });
    },

    decide(kind: Kind, open: OpenCase, action: unknown, why: { reason?: string; oneOff?: boolean } = {}) {
      const state = stateOf(kind.name, open.id);
      const decided = minimizeAction(kind.spec, action);
      if (!decided) return onError(new Error(`That is no action of the kind "${kind.name}", so it was not captured.`));
      const step = personsStep("decision", decided.decision);
      update(kind.name, open.id, { ...state, decided, steps: [...state.steps, step] });
      if (consent !== "given" && consent !== "not-needed") return;

      // The clock, so that a later decision outranks an earlier one across reloads and tabs.
      revision = Math.max(revision + 1, Date.now());
      const { steps } = stateOf(kind.name, open.id);
      outbox.add({
        ...(state.proposal ? halfOf(state.proposal) : { id: `page:${steps[0]?.id}`, kind: kind.name }),
        caseId: String(open.id),
        subject: open.subject,
        facts: minimize(kind.spec.facts, open.facts),
        decided,
        reason: why.reason?.slice(0, LONGEST_TEXT),
        oneOff: why.oneOff,
        steps,
        revision,
        decidedAt: new Date().toISOString(),
      });
    },
  };
}
