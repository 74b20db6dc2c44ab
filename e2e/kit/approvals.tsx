import { HttpAgent } from "@ag-ui/client";
import { Approvals, CaptureProvider, Consent, useReview } from "overrule/react";
import "overrule/styles.css";
import { StrictMode } from "react";
import { createRoot } from "react-dom/client";
import { z } from "zod";
import { SCHEMAS, shop } from "./shop.ts";

// The host keeps the thread's messages, and nothing replays its events after a reload.
const agent = new HttpAgent({ url: "/shop", threadId: "t", initialMessages: JSON.parse(localStorage.thread ?? "[]") });
agent.subscribe({ onRunFinalized: ({ messages }) => localStorage.setItem("thread", JSON.stringify(messages)) });
const tools = Object.entries(SCHEMAS).map(([name, schema]) => ({
  name,
  description: name,
  parameters: z.toJSONSchema(schema),
}));
const ran = [];

function ask(content) {
  agent.addMessage({ id: crypto.randomUUID(), role: "user", content });
  return agent.runAgent({ tools }).then(() => {});
}

function OwnButtons() {
  Object.assign(window, { ask, ran, review: useReview(shop) });
}

createRoot(document.getElementById("root")).render(
  <StrictMode>
    <main
      style={{
        display: "grid",
        gap: 12,
        maxWidth: 560,
        margin: "auto",
        background: "Canvas",
        fontFamily: "sans-serif",
      }}
    >
      <h1>Support</h1>
      <CaptureProvider endpoint="/overrule" person={document.body.dataset.person} agents={agent}>
        <Consent />
        <Approvals runParameters={{ tools }} onRun={(call) => ({ receipt: `F-${ran.push(call)}` })} />
        <OwnButtons />
      </CaptureProvider>
    </main>
  </StrictMode>,
);
