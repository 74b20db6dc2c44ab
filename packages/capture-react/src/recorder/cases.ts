import { type Case, type MinimalCase, Recent } from "@overrule/core";
import type { Proposal } from "@overrule/events";
import { type Draft, newDraft } from "./draft.ts";

const MAX_CASES = 500;

const keyOf = (kind: string, caseId: string | number | undefined) => JSON.stringify([kind, caseId?.toString()]);

/** The drafts that a page remembers, by their proposal and by their case. */
export function createCases(onChange: () => void) {
  const byProposal = new Recent<string, Draft>(MAX_CASES);
  const byCase = new Recent<string, Draft>(MAX_CASES);
  /** An entry for each mounted hook. A case that is on screen is never evicted. */
  const shown = new Set<{ kind: string; about: MinimalCase }>();
  const pinned = new Map<string, Draft | undefined>();

  const ofCase = (kind: string, caseId: string | number | undefined) =>
    pinned.get(keyOf(kind, caseId)) ?? byCase.get(keyOf(kind, caseId));
  const ofProposal = ({ kind, id }: Proposal) => byProposal.get(keyOf(kind, id));

  /** `latest` makes it the draft that its case's hooks show, which an answer to an earlier proposal must not. */
  function put(draft: Draft, latest = true) {
    const key = keyOf(draft.kind, draft.about?.caseId);
    if (draft.proposal) byProposal.set(keyOf(draft.kind, draft.proposal.id), draft);
    if (latest || ofCase(draft.kind, draft.about?.caseId)?.id === draft.id) {
      byCase.set(key, draft);
      if (pinned.has(key)) pinned.set(key, draft);
    }
    onChange();
  }

  const onScreen = (kind: string) => [...shown].flatMap((view) => (view.kind === kind ? view.about : []));

  /** A proposal that names no case belongs to the one on screen. With several there, it would be a guess. */
  function onlyCase(kind: string) {
    const ids = new Set(onScreen(kind).map(({ caseId }) => caseId));
    return ids.size === 1 ? [...ids][0] : undefined;
  }

  function place(proposal: Proposal, caseId: string | undefined) {
    const { kind, id } = proposal;
    const before = ofCase(kind, caseId) ?? newDraft(kind);
    const about = onScreen(kind).findLast((view) => view.caseId === caseId) ?? before.about ?? { caseId };
    put({ kind, id, proposal, about, texts: before.texts, steps: before.revision ? [] : before.steps, why: {} });
  }

  return {
    ofCase,
    ofProposal,
    put,
    onScreen: () => [...pinned.values()],

    propose(proposal: Proposal) {
      if (!ofProposal(proposal)) place(proposal, proposal.caseId ?? onlyCase(proposal.kind));
    },

    /** Returns a function to call when the case has left the screen. */
    show(kind: string, about: MinimalCase, text?: Case["text"]) {
      const view = { kind, about };
      const key = keyOf(kind, about.caseId);
      shown.add(view);
      pinned.set(key, ofCase(kind, about.caseId));
      // A card is often mounted by the very proposal that it shows.
      const unplaced = ofCase(kind, undefined);
      if (unplaced?.proposal && !unplaced.decided && onlyCase(kind)) {
        byCase.delete(keyOf(kind, undefined));
        place(unplaced.proposal, about.caseId);
      }
      const draft = ofCase(kind, about.caseId) ?? newDraft(kind);
      draft.texts.add(text);
      // A decision often changes the case, so keep the facts from before it.
      put(draft.decided && draft.about?.facts ? draft : { ...draft, about });
      return () => {
        shown.delete(view);
        if (onScreen(kind).some(({ caseId }) => caseId === about.caseId)) return;
        const last = pinned.get(key);
        pinned.delete(key);
        if (last) put(last);
      };
    },
  };
}
