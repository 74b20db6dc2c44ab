"use client";

import { useAgentContext, useConfigureSuggestions, useHumanInTheLoop, useRenderTool } from "@copilotkit/react-core/v2";
import { useState } from "react";
import { z } from "zod";
import { findOrder, type Order } from "../desk/orders.ts";
import { proposalSchema } from "../refund.ts";
import { ChatPanel } from "./chat-panel.tsx";
import { Proposal, type Waiting } from "./proposal.tsx";
import { useDesk } from "./use-desk.ts";
import { useThread } from "./use-thread.ts";

export function AgentPanel({ order, open, model }: { order: Order; open: boolean; model?: string }) {
  const [waiting, setWaiting] = useState<Waiting>();
  const threadId = useThread(`${useDesk().staff.id}:${order.id}`, waiting?.isBegun === true);
  const mayReview = open && !waiting;
  const review = { title: "Review this refund", message: `Review the refund for order ${order.id}.` };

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
    <ChatPanel
      agentId="default"
      threadId={threadId}
      model={model}
      labels={{ chatInputPlaceholder: "Ask about an order", chatDisclaimerText: "The agent proposes. You decide." }}
      whileWaiting={
        waiting && (
          <>
            Your next message can be sent once the proposal is answered.{" "}
            <button type="button" className="ovr-link" onClick={waiting.setAside}>
              Set it aside
            </button>
          </>
        )
      }
    />
  );
}
