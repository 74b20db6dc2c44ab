import {
  CopilotChat,
  CopilotKitProvider,
  useCopilotKit,
  useHumanInTheLoop,
  useInterrupt,
} from "@copilotkit/react-core/v2";
import { CaptureProvider, Consent, useDecision } from "overrule/react";
import { StrictMode } from "react";
import { createRoot } from "react-dom/client";
import { ClaimsAgent, caseOf, claim } from "./claim.ts";

const agents = { default: new ClaimsAgent() };

/** A product's buttons as they were before it adopted Overrule. */
function HumanInTheLoop() {
  useHumanInTheLoop({
    name: "decide_claim",
    followUp: false,
    render: ({ respond }) =>
      respond && (
        <button type="button" onClick={() => respond({ approved: false })}>
          Reject
        </button>
      ),
  });
}

function Interrupt() {
  useInterrupt({
    render: ({ resolve }) => (
      <button type="button" onClick={() => resolve({ approved: true, editedArgs: { paid: 450 } })}>
        Pay half
      </button>
    ),
  });
}

function OpenClaim() {
  useDecision(claim, caseOf("c1"));
}

function Desk() {
  const { person } = document.body.dataset;
  return (
    <CaptureProvider endpoint="/overrule" person={person} kinds={[claim]} agents={useCopilotKit().copilotkit}>
      <Consent />
      <OpenClaim />
      {location.hash === "#interrupt" ? <Interrupt /> : <HumanInTheLoop />}
      <div style={{ height: 600 }}>
        <CopilotChat />
      </div>
    </CaptureProvider>
  );
}

createRoot(document.getElementById("root")).render(
  <StrictMode>
    <CopilotKitProvider agents__unsafe_dev_only={agents} enableInspector={false}>
      <Desk />
    </CopilotKitProvider>
  </StrictMode>,
);
