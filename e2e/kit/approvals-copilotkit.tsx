import { HttpAgent } from "@ag-ui/client";
import { CopilotKitProvider, useCopilotKit, useHumanInTheLoop } from "@copilotkit/react-core/v2";
import { Approvals, CaptureProvider, Consent } from "overrule/react";
import "overrule/styles.css";
import { StrictMode } from "react";
import { createRoot } from "react-dom/client";
import { SCHEMAS } from "./shop.ts";

const agents = { default: new HttpAgent({ url: "/shop" }) };

function Tools() {
  useHumanInTheLoop({ name: "refund_order", parameters: SCHEMAS.refund_order, render: () => null });
  const { copilotkit } = useCopilotKit();
  window.ask = (content) => {
    const agent = copilotkit.getAgent("default");
    agent.addMessage({ id: crypto.randomUUID(), role: "user", content });
    copilotkit.runAgent({ agent });
  };
}

createRoot(document.getElementById("root")).render(
  <StrictMode>
    <CopilotKitProvider agents__unsafe_dev_only={agents} enableInspector={false}>
      <Tools />
      <CaptureProvider endpoint="/overrule" person={document.body.dataset.person}>
        <Consent />
        <Approvals />
      </CaptureProvider>
    </CopilotKitProvider>
  </StrictMode>,
);
