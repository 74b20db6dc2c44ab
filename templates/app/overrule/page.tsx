"use client";

import { HttpAgent } from "@ag-ui/client";
import { Approvals, CaptureProvider, Consent } from "overrule/react";
import "overrule/styles.css";
import { useState } from "react";

const agent = new HttpAgent({ url: "/api/overrule/agent" });

export default function Page() {
  const [reply, setReply] = useState("");
  async function ask() {
    agent.addMessage({ id: crypto.randomUUID(), role: "user", content: "A customer wants their money back." });
    const tools = [{ name: "refund_order", description: "Refunds an order", parameters: { type: "object" } }];
    const { newMessages } = await agent.runAgent({ tools });
    setReply(newMessages.map(({ role, content }) => (role === "assistant" ? content : "")).join(""));
  }
  return (
    <main style={{ display: "grid", gap: 16, maxWidth: 576, padding: 16, margin: "auto", fontFamily: "system-ui" }}>
      <CaptureProvider endpoint="/api/overrule" person="you" agents={agent}>
        <Consent />
        <button type="button" className="ovr ovr-button" onClick={ask}>
          Ask the agent
        </button>
        <p style={{ whiteSpace: "pre-line" }}>{reply}</p>
        <Approvals onRun={(call) => console.log("Carry out", call)} />
      </CaptureProvider>
    </main>
  );
}
