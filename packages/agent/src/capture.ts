import { type BaseEvent, EventType, type RunAgentInput } from "@ag-ui/client";
import {
  type Case,
  CHECK_NOTE,
  type CheckResult,
  createThreadReader,
  halfOf,
  type Kind,
  minimizeCase,
  type Proposal,
} from "@overrule/core";
import jsonPatch, { type Operation } from "fast-json-patch";
import { answersIn, decisionHalf } from "./answers.ts";
import { caseKey, type Link, notStored } from "./link.ts";

interface Run {
  kind: Kind;
  input: RunAgentInput;
  /** The case that the host loaded for the run. */
  caseId?: string;
  loadCase(caseId: string): Promise<Case | null | undefined>;
  /** Undefined where no lesson of the kind is enforced. */
  check(proposal: Proposal): Promise<CheckResult | undefined>;
}

/** The server's side of one run: it stores the answers in the request, and then the proposals in the events. */
export function captureRun(link: Link, { kind, input, caseId: runsCase, loadCase, check }: Run) {
  const known = (caseId?: string) => link.recalled.get(caseKey(kind.name, caseId));
  const failed = (what: string) => notStored(link, what);

  async function storeAnswers() {
    const client = await link.client();
    if (!client) return;
    const unreadable = failed("An answer could not be read");
    for (const answer of await answersIn(client, kind, input, runsCase, unreadable)) {
      const { caseId } = answer.proposal;
      const loaded = caseId && (!known(caseId) || answer.editedFrom) ? await loadCase(caseId) : undefined;
      const about = known(caseId ?? undefined) ?? (loaded ? minimizeCase(kind.spec, loaded) : undefined);
      const half = { ...decisionHalf(kind, answer), names: about?.names, actor: link.audience?.person };
      // Without the case, the names that must be redacted from the reason and the edit are not known.
      if (caseId && about?.caseId !== caseId) half.reason = half.editedFrom = undefined;
      await client("POST /v1/traces", { traces: [kind.editable?.withoutTexts(half, loaded?.text) ?? half] });
    }
  }

  function serversHalf({ proposal, checked }: { proposal: Proposal; checked?: CheckResult }) {
    // A note in the events may come from any tool, so only what this request loaded is vouched for.
    const { note, ...about } = known(proposal.caseId ?? runsCase) ?? {};
    const rationale = "facts" in about || !proposal.caseId ? proposal.rationale : undefined;
    return { ...halfOf({ ...proposal, rationale, recall: note }), ...about, checked };
  }

  const proposals: Proposal[] = [];
  const reader = createThreadReader(input.threadId, kind, { onProposal: (proposal) => proposals.push(proposal) });
  const followsState = kind.fromState !== undefined || kind.spec.state.length > 0;
  let state = followsState ? structuredClone(input.state ?? {}) : {};
  reader.distrust(input);
  reader.personsState(state);
  const run = reader.run();
  let stored = storeAnswers().catch(failed("The person's answer was not stored"));

  function readState(event: BaseEvent) {
    if (event.type === EventType.STATE_SNAPSHOT) state = structuredClone(event.snapshot);
    else if (event.type === EventType.STATE_DELTA) {
      state = jsonPatch.applyPatch(state, structuredClone(event.delta) as Operation[]).newDocument;
    } else return;
    run.state(state);
  }

  return {
    read(event: BaseEvent) {
      try {
        run.event(event);
        if (followsState) readState(event);
      } catch (error) {
        // A failed patch's message quotes the state.
        const quotes = error instanceof jsonPatch.JsonPatchError;
        link.onFailure("An event could not be read", quotes ? new Error(error.name) : error);
      }
    },

    /** Checks and stores the proposals read so far. `notes` are the events that tell the page. Neither rejects. */
    settle() {
      const checking = Promise.all(
        proposals.splice(0).map(async (proposal) => ({ proposal, checked: await check(proposal) })),
      );
      stored = stored
        .then(async () => {
          const traces = (await checking).map(serversHalf);
          if (traces.length > 0) await (await link.client())?.("POST /v1/traces", { traces });
        })
        .catch(failed("The agent's proposal was not stored"));
      const notes = checking.then((all) =>
        all.flatMap(({ proposal: { source }, checked }): BaseEvent[] =>
          checked && checked.outcome !== "clear"
            ? [{ type: EventType.CUSTOM, name: CHECK_NOTE, value: { ...checked, kind: kind.name, source } }]
            : [],
        ),
      );
      return { notes, stored };
    },
  };
}
