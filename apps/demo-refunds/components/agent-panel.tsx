"use client";

import {
  CopilotChat,
  useAgent,
  useAgentContext,
  useConfigureSuggestions,
  useCopilotKit,
  useHumanInTheLoop,
  useRenderTool,
} from "@copilotkit/react-core/v2";
import { useEffect, useState, useSyncExternalStore } from "react";
import { z } from "zod";
import { findOrder, type Order } from "../desk/orders.ts";
import { proposalSchema } from "../refund.ts";
import { Proposal, type Waiting } from "./proposal.tsx";
import { useDesk } from "./use-desk.ts";
import { useThread } from "./use-thread.ts";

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

export function AgentPanel({ order, open, model }: { order: Order; open: boolean; model?: string }) {
  const { copilotkit } = useCopilotKit();
  const { agent } = useAgent({ updates: [] });
  const [waiting, setWaiting] = useState<Waiting>();
  const [hasFailed, setFailed] = useState(false);
  const threadId = useThread(`${useDesk().staff.id}:${order.id}`, waiting?.isBegun === true);
  useEffect(() => agent.subscribe({ onRunStartedEvent: () => setFailed(false) }).unsubscribe, [agent]);
  const isDark = useIsDark();
  const mayReview = open && !waiting;
  const review = { title: "Review this refund", message: `Review the refund for order ${order.id}.` };

  function tryAgain() {
    // With no message there is nothing to send again: it was the conversation that could not be opened.
    if (agent.messages.length === 0) return location.reload();
    setFailed(false);
    copilotkit.runAgent({ agent }).catch(() => setFailed(true));
  }

  useAgentContext({ description: "The order that is open", value: order.id });
  useConfigureSuggestions({ suggestions: mayReview ? [review] : [], available: "always" }, [order.id, mayReview]);
  useRenderTool({
    name: "look_up_order",
    parameters: z.object({ orderId: z.string() }),
    render: ({ parameters }) => <p className="muted tool">Looked up order {parameters.orderId}</p>,
  });
  useHumanInTheLoop({
    name: "decide_refund",
    description: "Proposes what to do with a refund. A person accepts or overrides it.",
    parameters: proposalSchema,
    render: ({ args, respond }) => {
      const proposedFor = findOrder(args.orderId ?? "");
      return (
        proposedFor && (
          <Proposal
            order={proposedFor}
            elsewhere={proposedFor.id !== order.id}
            args={args}
            respond={respond}
            onWaiting={setWaiting}
          />
        )
      );
    },
  });

  return (
    <aside className={isDark ? "panel dark" : "panel"} aria-label="Agent">
      <h2>
        Agent <span className="tag">{model ? `Model: ${model}` : "Rule-based: no model is configured"}</span>
      </h2>
      <CopilotChat
        threadId={threadId}
        input={waiting && NOT_SENDING}
        onError={() => setFailed(true)}
        labels={{ chatInputPlaceholder: "Ask about an order", chatDisclaimerText: "The agent proposes. You decide." }}
      />
      <div className="panel-note" aria-live="polite">
        {hasFailed && (
          <p role="alert" className="problem">
            The agent did not answer. Check your connection.{" "}
            <button type="button" className="ovr-link" onClick={tryAgain}>
              Try again
            </button>
          </p>
        )}
        {waiting && (
          <p className="muted">
            Your next message can be sent once the proposal is answered.{" "}
            <button type="button" className="ovr-link" onClick={waiting.setAside}>
              Set it aside
            </button>
          </p>
        )}
      </div>
    </aside>
  );
}
