// @vitest-environment happy-dom
import "fake-indexeddb/auto";
import { act, cleanup, fireEvent, render, screen } from "@testing-library/react";
import { StrictMode, useEffect } from "react";
import { renderToString } from "react-dom/server";
import { afterEach, expect, it, vi } from "vitest";
import { call, proposal, ScriptedAgent } from "../../../test/agents.ts";
import { expense, FACTS } from "../../../test/expense.ts";
import { typedReason } from "./delivery/typed-reasons.ts";
import { CaptureIndicator, CaptureProvider, Consent, DecisionCard, ReasonPrompt, useDecision } from "./index.ts";

afterEach(cleanup);

function setUp() {
  const seen = { sent: [], renders: 0, onError: vi.fn() };
  const person = crypto.randomUUID();
  async function fetch(_, { body }) {
    if (!body) return Response.json({ capturing: true, basis: "consent" });
    const { traces } = JSON.parse(body);
    seen.sent.push(...traces);
    return Response.json({ created: traces.length, updated: 0, unchanged: 0 });
  }
  function Desk({ onMount, onDecide = () => {}, parameters }) {
    seen.renders++;
    const decision = useDecision(expense, { id: "c1", facts: { ...FACTS } });
    useEffect(() => void onMount?.(), [onMount]);
    return (
      <>
        <Consent />
        <CaptureIndicator />
        <DecisionCard decision={decision} onDecide={onDecide} parameters={parameters} />
        <ReasonPrompt decision={decision} />
      </>
    );
  }
  const page = ({ agent, strings, ...desk }) => (
    <StrictMode>
      <CaptureProvider
        endpoint="/o"
        kinds={[expense]}
        agents={agent}
        onError={seen.onError}
        {...{ person, fetch, strings }}
      >
        <Desk {...desk} />
      </CaptureProvider>
    </StrictMode>
  );
  return { seen, page, agent: new ScriptedAgent({ threadId: "t" }) };
}
const press = async (name) => {
  const button = await screen.findByRole("button", { name }, { timeout: 20_000 });
  await act(async () => fireEvent.click(button));
};

it("hydrates what a server rendered, and sends one trace for a run that a child began as it mounted", async () => {
  const { seen, page, agent } = setUp();
  const onMount = () => agent.isRunning || agent.play(proposal("p", "pay"));
  const container = document.body.appendChild(document.createElement("div"));
  container.innerHTML = renderToString(page({ agent, onMount }));
  expect(agent.subscribers).toEqual([]);
  const onRecoverableError = vi.fn();
  render(page({ agent, onMount }), { container, hydrate: true, onRecoverableError });
  await press("Accept");
  await expect
    .poll(() => seen.sent, { timeout: 20_000 })
    .toMatchObject([{ id: expect.stringMatching(/^t:p~/), decided: { decision: "pay" } }]);
  expect([onRecoverableError.mock.calls, seen.onError.mock.calls, agent.subscribers.length]).toEqual([[], [], 1]);
});

it("does not render for streamed text or arguments", async () => {
  const { seen, page, agent } = setUp();
  render(page({ agent }));
  await screen.findByText("Capture is on", {}, { timeout: 20_000 });
  const before = seen.renders;
  const text = { type: "TEXT_MESSAGE_CHUNK", messageId: "m", delta: "word " };
  await act(() => agent.play([text, text, text, ...call("a", "find_claim")]));
  expect(seen.renders).toBe(before);
});

it("follows an agent that is swapped in, and lets go of the old one", async () => {
  const { page, agent } = setUp();
  const swapped = new ScriptedAgent();
  render(page({ agent })).rerender(page({ agent: swapped }));
  await act(() => swapped.play(proposal("p", "query")));
  expect([screen.getByText("Query").tagName, agent.subscribers]).toEqual(["STRONG", []]);
});

it("shows the host's refusal, and takes it as no decision", async () => {
  const { page, agent } = setUp();
  render(page({ agent, onDecide: () => Promise.reject(new Error("Only a manager may.")) }));
  await act(() => agent.play(proposal("p", "pay")));
  await press("Accept");
  expect([screen.getByRole("alert").textContent, screen.queryByText(/You decided/)]).toEqual([
    "Only a manager may.",
    null,
  ]);
});

it("gives a decision to the proposal that was on the card, when the agent has made its next meanwhile", async () => {
  const { seen, page, agent } = setUp();
  render(page({ agent, onDecide: () => agent.play(proposal("next", "query")) }));
  await act(() => agent.play(proposal("p", "pay")));
  await press("Accept");
  await expect
    .poll(() => seen.sent, { timeout: 20_000 })
    .toMatchObject([{ id: expect.stringMatching(/^t:p~/), decided: { decision: "pay" } }]);
  expect([screen.getByText("Query").tagName, screen.queryByText(/You decided/)]).toEqual(["STRONG", null]);
});

it("asks only for the parameters that go with a decision", async () => {
  const { page, agent } = setUp();
  render(page({ agent, parameters: { refuse: [], query: [] } }));
  await act(() => agent.play(proposal("p", "refuse")));
  expect(screen.queryByRole("button", { name: "Edit" })).toBeNull();
  await press("Query instead");
  expect(screen.queryByLabelText("Paid")).toBeNull();
  await press("Back");
  await press("Pay instead");
  expect(screen.getByLabelText("Paid").type).toBe("number");
});

it("speaks in the host's strings", async () => {
  const { page, agent } = setUp();
  const strings = {
    accept: "Annehmen",
    action: ({ decision }) => (decision === "pay" ? "zahlen" : decision),
    decided: (action) => `Entschieden: ${action}`,
  };
  render(page({ agent, strings }));
  await act(() => agent.play(proposal("p", "pay")));
  await press("Annehmen");
  expect(screen.getByText("Entschieden: zahlen").role).toBe("status");
});

it("keeps the reason when the agent was answered and its next run fails", async () => {
  const { seen, page, agent } = setUp();
  const run = {};
  function onDecide(action) {
    agent.answer("p", action);
    return new Promise((_, reject) => {
      run.fail = reject;
    });
  }
  render(page({ agent, onDecide }));
  await act(() => agent.play(proposal("p", "pay")));
  await press("Refuse instead");
  fireEvent.change(screen.getByLabelText(/Why refuse/), { target: { value: "no receipt" } });
  await press("Refuse");
  await act(async () => run.fail(new Error("The model went away.")));
  await expect.poll(() => seen.sent.at(-1), { timeout: 20_000 }).toMatchObject({ reason: "no receipt" });
});

/** Leaves a half-filled form on a proposal to pay 900, and comes back to the case. */
async function leaveAndReturn(button, fill) {
  const { page, agent } = setUp();
  const onDecide = vi.fn();
  render(page({ agent }));
  await screen.findByText("Capture is on", {}, { timeout: 20_000 });
  await act(() => agent.play(proposal("p", "pay", { paid: 900 })));
  await press(button);
  fill();
  fireEvent.input(screen.getByLabelText(/^Why/), { target: { value: "two nights" } });
  cleanup();
  render(page({ agent, onDecide }));
  await screen.findByDisplayValue("two nights", {}, { timeout: 20_000 });
  return { agent, onDecide };
}

it("restores a form's edits with its reason", async () => {
  const { onDecide } = await leaveAndReturn("Edit", () =>
    fireEvent.input(screen.getByLabelText("Paid"), { target: { value: "400" } }),
  );
  await press("Pay");
  expect(onDecide.mock.calls[0][0]).toEqual({ decision: "pay", paid: 400 });
});

it("restores a form's missed steps, and not on another proposal", async () => {
  const { agent } = await leaveAndReturn(/check first/, () => fireEvent.click(screen.getByLabelText(/ledger/)));
  expect(screen.getByLabelText(/ledger/).checked).toBe(true);
  await act(() => agent.play(proposal("q", "pay", { paid: 100 })));
  // Storage is read in order, so the new card has read it once this is done.
  await act(() => typedReason({ owner: "", transact: async () => {} }, "").discard());
  expect(screen.queryByLabelText(/ledger/)).toBeNull();
});

it("carries out a cleared parameter once, and lets nobody take it for an acceptance", async () => {
  const { seen, page, agent } = setUp();
  const onDecide = vi.fn();
  render(page({ agent, onDecide }));
  await act(() => agent.play(proposal("p", "pay", { paid: 900 })));
  await press("Edit");
  fireEvent.input(screen.getByLabelText("Paid"), { target: { value: "" } });
  await press("Pay");
  expect(onDecide.mock.calls).toEqual([[{ decision: "pay" }, { decision: "pay", paid: null }]]);
  expect(seen.onError.mock.calls).toMatchObject([[{ message: expect.stringContaining("clears a parameter") }]]);
  expect([screen.getByText("You decided: pay").role, screen.queryByText("Accept")]).toEqual(["status", null]);
});
