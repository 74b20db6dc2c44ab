import { HttpAgent } from "@ag-ui/client";
import { CaptureIndicator, CaptureProvider, Consent, DecisionCard, ReasonPrompt, useDecision } from "overrule/react";
import { StrictMode, useEffect, useState } from "react";
import { createRoot } from "react-dom/client";
import "overrule/styles.css";
import { caseOf, claim } from "./claim.ts";

const agent = new HttpAgent({ url: "/agent" });

function Claim({ id }) {
  const decision = useDecision(claim, caseOf(id));
  Object.assign(window, { decision });
  return (
    <>
      <DecisionCard decision={decision} onDecide={() => {}} onUndo={() => {}} />
      <ReasonPrompt decision={decision} />
      <button type="button" onClick={() => decision.override({ decision: "query" })}>
        Query it myself
      </button>
    </>
  );
}

function Desk() {
  const [id, setId] = useState(location.hash.slice(1));
  useEffect(() => {
    window.onhashchange = () => setId(location.hash.slice(1));
  }, []);
  function ask() {
    agent.addMessage({ id: crypto.randomUUID(), role: "user", content: id });
    agent.runAgent();
  }
  return (
    <main style={{ display: "grid", gap: 12, maxWidth: 560, margin: "auto", fontFamily: "sans-serif" }}>
      <h1>Claim {id}</h1>
      <div style={{ justifySelf: "end" }}>
        <CaptureIndicator />
      </div>
      <Consent />
      <button type="button" onClick={ask}>
        Ask the agent
      </button>
      <Claim id={id} />
    </main>
  );
}

createRoot(document.getElementById("root")).render(
  <StrictMode>
    <CaptureProvider endpoint="/overrule" person={document.body.dataset.person} kinds={[claim]} agents={agent}>
      <Desk />
    </CaptureProvider>
  </StrictMode>,
);
