import { setImmediate } from "node:timers/promises";
import { callsInThread } from "@overrule/events";
import { expect, it } from "vitest";
import { desk } from "../../../../test/rentals.ts";
import { Conversation } from "./conversation.ts";
import { storeAnswers } from "./store-answers.ts";
import { storeCalls } from "./store-calls.ts";

it("looks for an answer's call only once a slow database has stored it", async () => {
  const finished = [];
  async function client(route) {
    if (route === "POST /v1/traces") await setImmediate();
    finished.push(route);
    return {};
  }
  const link = { client: async () => client, onFailure: (_, error) => finished.push(error) };
  const [first, second] = [0, 1].map(() => Object.assign(new Conversation({ agent: desk }), { threadId: "t" }));
  const call = { id: "r", name: "refund_deposit", arguments: { amount: 5 } };
  const storing = storeCalls(link, first, [Object.assign(first.observe("model", call), { asked: { id: "r" } })]);
  const messages = [
    { role: "assistant", toolCalls: [call] },
    { role: "tool", toolCallId: "r", content: '{"approved":false}' },
  ];
  await Promise.all([storing, storeAnswers(link, second, callsInThread(messages))]);
  expect(finished).toEqual(["POST /v1/traces", "POST /v1/traces/find"]);
});
