// @vitest-environment happy-dom
import "fake-indexeddb/auto";
import { defineKind } from "@overrule/core";
import { act, cleanup, fireEvent, render, screen } from "@testing-library/react";
import { afterEach, expect, it, vi } from "vitest";
import { call, ScriptedAgent } from "../../../../test/agents.ts";
import { ORDER, ORDERS } from "../../../../test/orders.ts";
import { CaptureProvider, DecisionCard, useDecision } from "../index.ts";

afterEach(cleanup);

it("edits a nested parameter, hands the host its own shape, and sends only declared paths", async () => {
  const kind = defineKind({ ...ORDERS, tool: "decide" });
  const [sent, onDecide, onError] = [[], vi.fn(), vi.fn()];
  async function fetch(_, { body }) {
    if (!body) return Response.json({ capturing: true, basis: "consent" });
    sent.push(...JSON.parse(body).traces);
    return Response.json({ created: 1, updated: 0, unchanged: 0 });
  }
  let decision;
  function Desk() {
    decision = useDecision(kind, { id: "c1", facts: { ...ORDER, order: { ...ORDER.order, street: "1 Elm Street" } } });
    return <DecisionCard decision={decision} onDecide={onDecide} />;
  }
  const agent = new ScriptedAgent({ threadId: "t" });
  render(
    <CaptureProvider endpoint="/o" person={crypto.randomUUID()} kinds={[kind]} agents={agent} {...{ fetch, onError }}>
      <Desk />
    </CaptureProvider>,
  );
  const proposed = { decision: "refund", refund: { amount: 40 }, skus: ["lamp"] };
  await act(() => agent.play(call("p", "decide", proposed)));
  fireEvent.click(await screen.findByRole("button", { name: "Edit" }, { timeout: 20_000 }));
  expect(decision.proposed).toEqual(proposed);

  const amount = screen.getByLabelText(/refund amount/i);
  fireEvent.change(amount, { target: { value: "34" } });
  await act(async () => fireEvent.submit(amount.closest("form")));
  await expect
    .poll(() => sent.at(-1)?.decided, { timeout: 20_000 })
    .toEqual({ decision: "refund", "refund.amount": 34, "skus[]": ["lamp"] });
  expect(onDecide.mock.calls[0][0]).toEqual({ ...proposed, refund: { amount: 34 } });
  expect(sent.at(-1).facts["order.items[].price"]).toEqual([40.1, 60.2]);
  expect(JSON.stringify(sent)).not.toContain("Elm");
  expect(onError).not.toHaveBeenCalled();
});
