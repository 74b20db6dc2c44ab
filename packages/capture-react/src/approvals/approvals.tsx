import { useContext, useEffect, useLayoutEffect, useRef, useState } from "react";
import { Button } from "../components/button.tsx";
import { AgentsContext, useRecorder } from "../provider.tsx";
import { ApprovalCard } from "./approval-card.tsx";
import { type CopilotKitCore, findCopilotKit } from "./frameworks.ts";
import { useApprovalStrings } from "./strings.ts";
import { type ApprovalOptions, useApprovalStore, useApprovals } from "./use-approvals.ts";

const CONFIRMATION_MS = 6000;
const AGENT_WAIT_MS = 5000;

interface Props extends ApprovalOptions {
  /** Only these tools' calls are shown, where the page answers the others in its own way. */
  tools?: readonly string[];
}

/** Every call that waits for the person, as a form to approve, edit, reject or swap, and every call that a gate stopped. */
export function Approvals({ tools, ...options }: Props) {
  const strings = useApprovalStrings();
  const region = useRef<HTMLElement>(null);
  const { onError } = useRecorder();
  const hasAgents = !!useContext(AgentsContext);
  const [copilotKit, setCopilotKit] = useState<CopilotKitCore>();
  useLayoutEffect(() => {
    if (!hasAgents && region.current) setCopilotKit(findCopilotKit(region.current));
  }, [hasAgents]);
  // Not at once, since a host may make its agent in an effect.
  useLayoutEffect(() => {
    if (hasAgents || copilotKit) return;
    const problem = new Error(
      "<Approvals> has no agent. Put it inside CopilotKit's provider, or give `agents` to <CaptureProvider>.",
    );
    const timer = setTimeout(() => onError(problem), AGENT_WAIT_MS);
    return () => clearTimeout(timer);
  }, [hasAgents, copilotKit, onError]);
  useApprovalStore(copilotKit);

  const { approvals, runError, retry, unsent, refused } = useApprovals(options);
  const shown = approvals.filter(({ call }) => tools?.includes(call.name) ?? true);
  const open = shown.filter(({ status }) => status === "open" || status === "busy").length;
  const [last, setLast] = useState("");
  useEffect(() => {
    const timer = setTimeout(() => setLast(""), CONFIRMATION_MS);
    return () => clearTimeout(timer);
  }, [last]);

  function onDone(message: string) {
    setLast(message);
    // Unless the person has moved on meanwhile, the next Tab goes to the first call that is left.
    const focused = document.activeElement;
    const isLeaving = focused?.matches("article") && region.current?.contains(focused);
    if (focused === document.body || isLeaving) region.current?.focus({ preventScroll: true });
  }

  return (
    <section ref={region} tabIndex={-1} className="ovr ovr-approvals ovr-stack" aria-label={strings.approvals}>
      <p role="status" className="ovr-eyebrow">
        {[last, open > 0 && strings.callsWaiting(open)].filter(Boolean).join(" ") || undefined}
      </p>
      {shown.map((approval) => (
        <ApprovalCard key={approval.id} approval={approval} canRun={!!options.onRun} onDone={onDone} />
      ))}
      {runError !== undefined && (
        <div className="ovr-spread">
          <p role="alert">{strings.runFailed(runError)}</p>
          <Button onClick={retry}>{strings.tryAgain}</Button>
        </div>
      )}
      {unsent > 0 && (
        <p role="status" className="ovr-warning">
          {strings.unsent(unsent)}
        </p>
      )}
      {refused > 0 && <p role="alert">{strings.notRecorded(refused)}</p>}
    </section>
  );
}
