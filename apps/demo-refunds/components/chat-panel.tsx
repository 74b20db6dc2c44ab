"use client";

import { CopilotChat, type CopilotChatProps, useAgent, useCopilotKit } from "@copilotkit/react-core/v2";
import { type ReactNode, useEffect, useState, useSyncExternalStore } from "react";

const DARK = "(prefers-color-scheme: dark)";

function onSchemeChange(listener: () => void) {
  const scheme = matchMedia(DARK);
  scheme.addEventListener("change", listener);
  return () => scheme.removeEventListener("change", listener);
}

/** Overrule follows the page's `color-scheme`. CopilotKit's chat is dark only under the class "dark". */
const useIsDark = () =>
  useSyncExternalStore(
    onSchemeChange,
    () => matchMedia(DARK).matches,
    () => false,
  );

/** CopilotKit would empty the box, and hold the message back unseen until the proposal is answered. */
const NOT_SENDING = { onSubmitMessage: undefined, onStop: undefined };

interface Props {
  agentId: string;
  threadId: string;
  model?: string;
  labels: { chatInputPlaceholder: string; chatDisclaimerText: string };
  /** Shown while a proposal waits for its answer. Until it has one, the agent takes no other message. */
  whileWaiting?: ReactNode;
  /** For a form that must be answered first, and needs the room. */
  hidesInput?: boolean;
  messageView?: CopilotChatProps["messageView"];
  children?: ReactNode;
}

/** The conversation with one of the desk's agents. */
export function ChatPanel({ agentId, threadId, model, whileWaiting, hidesInput, children, ...chat }: Props) {
  const { copilotkit } = useCopilotKit();
  const { agent } = useAgent({ agentId, updates: [] });
  const [hasFailed, setFailed] = useState(false);
  useEffect(() => agent.subscribe({ onRunStartedEvent: () => setFailed(false) }).unsubscribe, [agent]);

  function tryAgain() {
    // With no message there is nothing to send again: it was the conversation that could not be opened.
    if (agent.messages.length === 0) return location.reload();
    setFailed(false);
    copilotkit.runAgent({ agent }).catch(() => setFailed(true));
  }

  return (
    <aside
      className={useIsDark() ? "panel dark" : "panel"}
      aria-label="Agent"
      data-input-hidden={hidesInput || undefined}
    >
      <h2>
        Agent <span className="tag">{model ? `Model: ${model}` : "Rule-based: no model is configured"}</span>
      </h2>
      <CopilotChat
        agentId={agentId}
        threadId={threadId}
        input={whileWaiting ? NOT_SENDING : undefined}
        onError={() => setFailed(true)}
        {...chat}
      />
      {children}
      <div className="panel-note" aria-live="polite">
        {hasFailed && (
          <p role="alert" className="problem">
            The agent did not answer. Check your connection.{" "}
            <button type="button" className="ovr-link" onClick={tryAgain}>
              Try again
            </button>
          </p>
        )}
        {whileWaiting && <p className="muted">{whileWaiting}</p>}
      </div>
    </aside>
  );
}
