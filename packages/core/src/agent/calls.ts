import type { KindSpec } from "../kind/spec.ts";
import type { Step } from "../trace/trace.ts";

/** The decision of a call that was rejected or undone, and the proposal where a person acted unasked. */
export const NO_CALL = "(no call)";

/** A fact that is true where a result was over a limit, so that an absent fact may only have been cut off. */
export const TRUNCATED = "$truncated";

/** The most facts that a trace of a call may bring, and apart from them the most arguments. */
export const CALL_FIELDS = 1000;

/** Whether a tool changes something: the host listed it, or a person was asked about it or corrected it. */
export const isActing = (agent: KindSpec, tool: string) => tool !== NO_CALL && agent.decisions.includes(tool);

/** How long a person has to undo a call that the agent ran itself. */
export const undoMinutes = (agent: KindSpec) => agent.agent?.undoMinutes ?? 24 * 60;

/** Whether the agent ran the call itself, and no person has answered it. If it stands, it is a weak acceptance. */
export const ranUnreviewed = ({ steps }: { steps?: readonly Step[] | null }) =>
  !!steps?.some(({ type, status }) => type === "proposal" && status === "done") &&
  !steps.some(({ type }) => type === "decision");
