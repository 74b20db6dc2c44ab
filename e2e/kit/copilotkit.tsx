import { HttpAgent } from "@ag-ui/client";
import {
  CopilotChat,
  CopilotChatAssistantMessage,
  CopilotKitProvider,
  useCopilotKit,
  useFrontendTool,
  useHumanInTheLoop,
  useInterrupt,
} from "@copilotkit/react-core/v2";
import { CaptureProvider, Consent, DecisionCard, Teach, useDecision } from "overrule/react";
import "overrule/styles.css";
import { StrictMode, useState } from "react";
import { createRoot } from "react-dom/client";
import { ClaimsAgent, caseOf, claim } from "./claim.ts";

const acts = location.hash === "#acts";
const agents = { default: acts ? new HttpAgent({ url: "/agent" }) : new ClaimsAgent() };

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

/** The agent's tool carries the decision out, and a person sees only what a lesson objects to. */
function Acts() {
  const [done, setDone] = useState("nothing");
  const carryOut = async (action) => setDone(action.decision);
  useFrontendTool({ name: "decide_claim", followUp: false, handler: carryOut });
  const decision = useDecision(claim, caseOf("c1"));
  return (
    <>
      <p>Carried out: {done}</p>
      {decision.checked && <DecisionCard decision={decision} onDecide={carryOut} />}
    </>
  );
}

function OpenClaim() {
  useDecision(claim, caseOf("c1"));
}

const Reply = (props) => (
  <>
    <CopilotChatAssistantMessage {...props} />
    <Teach agent={claim} replyId={props.message.id} />
  </>
);

function Desk() {
  const { person } = document.body.dataset;
  return (
    <CaptureProvider endpoint="/overrule" person={person} kinds={[claim]} agents={useCopilotKit().copilotkit}>
      <Consent />
      <OpenClaim />
      {acts ? <Acts /> : location.hash === "#interrupt" ? <Interrupt /> : <HumanInTheLoop />}
      <div style={{ height: 600 }}>
        <CopilotChat messageView={{ assistantMessage: Reply }} />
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
