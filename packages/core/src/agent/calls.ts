import type { KindSpec } from "../kind/spec.ts";
import type { Step } from "../trace/trace.ts";

/** The decision of a call that was rejected or undone, and the proposal where a person acted unasked. */
export const NO_CALL = "(no call)";

/** A fact that is true where a result was over a limit, so that an absent fact may only have been cut off. */
export const TRUNCATED = "$truncated";

/** The maximum number of facts in a call's trace. The same limit applies separately to its arguments. */
export const CALL_FIELDS = 1000;

/** Whether a tool changes something: the host listed it, or a person was asked about it or corrected it. */
export const isActing = (agent: KindSpec, tool: string) => tool !== NO_CALL && agent.decisions.includes(tool);

/** How long a person has to undo a call that the agent ran itself. */
export const undoMinutes = (agent: KindSpec) => agent.agent?.undoMinutes ?? 24 * 60;

/** Whether the agent ran the call itself, and no person has answered it. If it stands, it is a weak acceptance. */
export const ranUnreviewed = ({ steps }: { steps?: readonly Step[] | null }) =>
  !!steps?.some(({ type, status }) => type === "proposal" && status === "done") &&
  !steps.some(({ type }) => type === "decision");
