import { HttpAgent } from "@ag-ui/client";
import { Approvals, CaptureProvider, ChatConsent, Consent, MyData, Teach, VoiceInput } from "overrule/react";
import "overrule/styles.css";
import { StrictMode, useEffect, useState } from "react";
import { createRoot } from "react-dom/client";

const agent = new HttpAgent({ url: "/shop" });
window.ask = (content) => {
  agent.addMessage({ id: crypto.randomUUID(), role: "user", content });
  return agent.runAgent();
};

function Chat() {
  const [messages, setMessages] = useState([]);
  useEffect(() => agent.subscribe({ onMessagesChanged: () => setMessages([...agent.messages]) }).unsubscribe, []);
  return messages
    .filter(({ role, content }) => content && role !== "tool")
    .map(({ id, role, content }) => (
      <div key={id}>
        <p>{content}</p>
        {role === "assistant" && <Teach agent="shop" replyId={id} />}
      </div>
    ));
}

createRoot(document.getElementById("root")).render(
  <StrictMode>
    <CaptureProvider endpoint="/overrule" person={document.body.dataset.person} agents={agent}>
      <VoiceInput>
        <Consent />
        <ChatConsent />
        <main>
          <h1>Shop</h1>
          {location.search ? <MyData /> : <Chat />}
          <Approvals />
        </main>
      </VoiceInput>
    </CaptureProvider>
  </StrictMode>,
);
