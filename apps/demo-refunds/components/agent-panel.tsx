"use client";

import {
  CopilotChat,
  useAgentContext,
  useConfigureSuggestions,
  useHumanInTheLoop,
  useRenderTool,
} from "@copilotkit/react-core/v2";
import { useState, useSyncExternalStore } from "react";
import { z } from "zod";
import { findOrder, type Order } from "../desk/orders.ts";
import { proposalSchema } from "../refund.ts";
import { Proposal } from "./proposal.tsx";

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

export function AgentPanel({ order, open, model }: { order: Order; open: boolean; model?: string }) {
  const [threadId] = useState(() => crypto.randomUUID());
  const isDark = useIsDark();
  const review = { title: "Review this refund", message: `Review the refund for order ${order.id}.` };

  useAgentContext({ description: "The order that is open", value: order.id });
  useConfigureSuggestions({ suggestions: open ? [review] : [], available: "always" }, [order.id, open]);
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
          <Proposal order={proposedFor} elsewhere={proposedFor.id !== order.id} args={args} respond={respond} />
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
        labels={{ chatInputPlaceholder: "Ask about an order", chatDisclaimerText: "The agent proposes. You decide." }}
      />
    </aside>
  );
}
