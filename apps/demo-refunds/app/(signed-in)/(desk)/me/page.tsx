import { ChatConsent, MyData } from "overrule/react";

export default function Me() {
  return (
    <main className="mine">
      <MyData />
      <ChatConsent />
    </main>
  );
}
