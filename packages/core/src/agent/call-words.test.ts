import { expect, it } from "vitest";
import { describeCallOutcome, displayStored } from "./call-words.ts";
import { NO_CALL } from "./calls.ts";

const agent = { agent: {}, parameters: [{ name: "amount", type: "number" }] };
const call = { decision: "refund", amount: 40, card_id: "#1" };
const none = { decision: NO_CALL };

it.each([
  [call, none, [], "The agent proposed refund, and the person rejected it."],
  [call, none, [{ type: "decision", name: "undone" }], "The agent ran refund, and the person undid it."],
  [call, null, [{ type: "proposal", status: "done" }], "The agent ran refund by itself, and nobody has undone it."],
  [none, call, [], "The person ran refund, which the agent had not proposed."],
  [call, { decision: "exchange" }, [], "The agent proposed refund, and the person ran exchange instead."],
  [
    call,
    { ...call, amount: 34, card_id: "#2" },
    [],
    "The agent proposed refund, and the person changed amount from 40 to 34 and card id.",
  ],
])("says what became of a call (%#)", (proposed, decided, steps, sentence) => {
  expect(describeCallOutcome(agent, { proposed, decided, steps })).toBe(sentence);
});

it("words an agent's stand-ins, and leaves a kind's own values alone", () => {
  expect(displayStored(agent, undefined, ["#1", "#27", "?k3x9", "~1", "~0"])).toBe(
    "id A, id AA, a rare value, not stored, not given",
  );
  expect(displayStored({}, undefined, "#1")).toBe("#1");
});
