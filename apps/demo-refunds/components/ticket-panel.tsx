"use client";

import {
  useAgent,
  useAgentContext,
  useConfigureSuggestions,
  useHumanInTheLoop,
  useRenderTool,
} from "@copilotkit/react-core/v2";
import { useRouter } from "next/navigation";
import { Approvals, useApprovals } from "overrule/react";
import { useEffect } from "react";
import { support } from "../support/agent.ts";
import type { Ticket } from "../support/tickets.ts";
import { ACTIONS } from "../support/tools.ts";
import { ChatPanel } from "./chat-panel.tsx";
import { withTeaching } from "./reply.tsx";
import { useDesk } from "./use-desk.ts";
import { useThread } from "./use-thread.ts";

const agentId = support.name;

const ToolLine = ({ name, args }: { name: string; args?: unknown }) => (
  <p className="muted tool">
    <code>
      {name}({Object.values(args ?? {}).join(", ")})
    </code>
  </p>
);

/** The support agent's chat. `<Approvals>` shows each call that waits, so no tool has a form of its own. */
export function TicketPanel({ ticket, open, model }: { ticket: Ticket; open: boolean; model?: string }) {
  const desk = useDesk();
  const { refresh } = useRouter();
  const { agent } = useAgent({ agentId, updates: [] });
  const isWaiting = useApprovals().approvals.some(({ state }) => state === "waiting");
  const threadId = useThread(`${desk.staff.id}:${ticket.id}`, isWaiting);
  // The agent may have acted by itself.
  useEffect(() => agent.subscribe({ onRunFinishedEvent: () => refresh() }).unsubscribe, [agent, refresh]);

  const { id, topic, message, order } = ticket;
  const value = { id, topic, message, order_id: order.order_id, customer_id: order.customer_id };
  useAgentContext({ description: "The ticket that is open", value });
  const handle = { title: "Handle this ticket", message: `Handle ticket ${id}.` };
  const draft = { title: "Draft a reply", message: `Draft a reply to the customer on ticket ${id}.` };
  const suggestions = isWaiting ? [] : open ? [handle, draft] : [draft];
  useConfigureSuggestions({ suggestions, available: "always", consumerAgentId: agentId }, [id, suggestions.length]);
  useRenderTool({ name: "*", agentId, render: ({ name, parameters }) => <ToolLine name={name} args={parameters} /> });
  useHumanInTheLoop({ name: "refund_order", ...ACTIONS.refund_order, agentId, render: ToolLine });
  useHumanInTheLoop({ name: "exchange_item", ...ACTIONS.exchange_item, agentId, render: ToolLine });

  return (
    <ChatPanel
      agentId={agentId}
      threadId={threadId}
      model={model}
      hidesInput={isWaiting}
      messageView={withTeaching}
      labels={{
        chatInputPlaceholder: "Ask about a ticket",
        chatDisclaimerText: "It asks before a refund or an exchange. It credits and cancels by itself.",
      }}
    >
      <Approvals onRun={desk.runApproved} />
    </ChatPanel>
  );
}
