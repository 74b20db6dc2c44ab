"use client";

import { HttpAgent } from "@ag-ui/client";
import { CaptureIndicator, CaptureProvider, Consent, DecisionCard, useDecision } from "overrule/react";
import "overrule/styles.css";
import { order, refund } from "./refund";

const agent = new HttpAgent({ url: "/api/overrule/agent" });

function Proposal() {
  const decision = useDecision(refund, order);
  return <DecisionCard decision={decision} onDecide={(action) => console.log("Carry out", action)} />;
}

export default function Page() {
  return (
    <CaptureProvider endpoint="/api/overrule" person="you" kinds={[refund]} agents={agent}>
      <main style={{ display: "grid", gap: 16, maxWidth: 576, padding: 16, margin: "auto", fontFamily: "system-ui" }}>
        <CaptureIndicator />
        <Consent />
        <p>A gold customer asks for $5,000 back after a third late delivery.</p>
        <button type="button" className="ovr ovr-button" onClick={() => agent.runAgent()}>
          Ask the agent
        </button>
        <Proposal />
      </main>
    </CaptureProvider>
  );
}
