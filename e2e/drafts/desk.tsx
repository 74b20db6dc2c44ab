import { AbstractAgent } from "@ag-ui/client";
import { CaptureIndicator, CaptureProvider, DecisionCard, useDecision } from "overrule/react";
import { createRoot } from "react-dom/client";
import { of } from "rxjs";
import "overrule/styles.css";
import { replyWith, ticket } from "./ticket.ts";

const delta = JSON.stringify({ decision: "send", reply: replyWith("It will arrive by Friday.") });
const agent = new (class extends AbstractAgent {
  run({ threadId, runId }) {
    return of(
      { type: "RUN_STARTED", threadId, runId },
      { type: "TOOL_CALL_CHUNK", toolCallId: "p", toolCallName: "answer_ticket", delta },
      { type: "RUN_FINISHED", threadId, runId },
    );
  }
})();

function Desk() {
  const decision = useDecision(ticket, { id: "T-1", subject: "ines", names: ["Ines"], facts: { topic: "delivery" } });
  return (
    <div style={{ display: "grid", gap: 12, maxWidth: 560, margin: "auto" }}>
      <div style={{ justifySelf: "end" }}>
        <CaptureIndicator />
      </div>
      <button type="button" onClick={() => agent.runAgent()}>
        Draft a reply
      </button>
      <DecisionCard decision={decision} onDecide={() => {}} />
    </div>
  );
}

createRoot(document.querySelector("main")).render(
  <CaptureProvider endpoint="/overrule" person="maya" kinds={[ticket]} agents={agent}>
    <Desk />
  </CaptureProvider>,
);
