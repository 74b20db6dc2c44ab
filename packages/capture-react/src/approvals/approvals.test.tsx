// @vitest-environment happy-dom
import "fake-indexeddb/auto";
import { defineKind } from "@overrule/core";
import { act, cleanup, fireEvent, render, screen, waitFor, within } from "@testing-library/react";
import { renderToString } from "react-dom/server";
import { afterEach, expect, it, vi } from "vitest";
import { z } from "zod";
import { call, interrupting, result, ScriptedAgent } from "../../../../test/agents.ts";
import { Approvals, CaptureProvider, DecisionCard, useDecision } from "../index.ts";

afterEach(cleanup);

function setUp({
  onRun,
  kinds,
  children = <Approvals onRun={onRun} />,
  capturing = true,
  person = crypto.randomUUID(),
  messages = [{ id: "u", role: "user", content: "Private" }],
} = {}) {
  const agent = new ScriptedAgent({ threadId: "t", initialMessages: messages });
  const server = { reviews: [], consent: () => Response.json({ capturing, basis: "consent" }) };
  async function fetch(url, { body }) {
    if (!url.endsWith("/reviews")) return server.consent();
    server.reviews.push(JSON.parse(body));
    return Response.json({ traceId: "1" });
  }
  const page = (
    <CaptureProvider endpoint="/o" person={person} agents={agent} kinds={kinds} fetch={fetch} onError={() => {}}>
      {children}
    </CaptureProvider>
  );
  render(page);
  async function play(...args) {
    await act(() => agent.play(...args));
    // What the agent does once it is answered.
    const run = { threadId: "t", runId: "next" };
    agent.script = [
      { type: "RUN_STARTED", ...run },
      { type: "RUN_FINISHED", ...run },
    ];
  }
  const answer = () => waitFor(() => JSON.parse(agent.input.messages.at(-1).content));
  return { agent, person, server, page, play, answer };
}

function noted(callId, name, args, rest = {}) {
  const value = {
    agent: "shop",
    threadId: "t",
    callId,
    state: "waiting",
    call: { name, arguments: args },
    lessons: [],
    tools: [],
  };
  return [...call(callId, name, args), { type: "CUSTOM", name: "overrule.call", value: { ...value, ...rest } }];
}
const withSchema = (args, schema) =>
  noted("1", "book", args, { tools: [{ name: "book", parameters: z.toJSONSchema(schema, { reused: "ref" }) }] });
const press = (name, scope = screen) => act(async () => void fireEvent.click(scope.getByRole("button", { name })));
const type = (label, value) => fireEvent.change(screen.getByLabelText(label), { target: { value } });

it("changes only what the person touched, in a form made from the values alone", async () => {
  const { play, answer } = setUp();
  const args = { zip: "01234", at: "2027-01-02T03:04:05.678+02:00", note: null, tags: ["a", "b"], guest: { age: 30 } };
  await play(noted("1", "book", args));
  expect(screen.getByRole("article").textContent).not.toMatch(/[{}"]/);
  await press("Edit");
  type("Age", "");
  type("Age", "31");
  await press("Remove: Tags 1");
  expect(screen.getByLabelText("Tags 1").value).toBe("b");
  await press("Approve with changes");
  expect(await answer()).toEqual({ approved: true, editedArgs: { ...args, tags: ["b"], guest: { age: 31 } } });
});

it("leaves out an optional object whose every part was cleared", async () => {
  const { play, answer } = setUp();
  const schema = z.object({ nights: z.int(), cover: z.object({ amount: z.number() }).optional() });
  await play(withSchema({ nights: 2, cover: { amount: 90 } }, schema));
  await press("Edit");
  type("Amount", "");
  await press("Approve with changes");
  expect((await answer()).editedArgs).toEqual({ nights: 2 });
});

it("follows references, unions and limits, and ends on a recursive schema", async () => {
  const { play, answer } = setUp();
  const node = z.object({
    get parent() {
      return node.optional();
    },
  });
  const pay = z.discriminatedUnion("by", [
    z.object({ by: z.literal("cash") }),
    z.object({ by: z.literal("card"), last4: z.string() }),
  ]);
  const schema = z.object({
    pay,
    nights: z.int().max(14).nullable(),
    rooms: z.array(z.int()).min(1),
    tree: node.optional(),
  });
  await play(withSchema({ pay: { by: "cash" }, nights: 2, rooms: [7] }, schema));
  await press("Edit");
  type("By", "card");
  type("Last 4", "0042");
  type("Nights", "15");
  expect(screen.getByLabelText("Nights").validationMessage).toBe("Enter 14 or less.");
  type("Nights", "");
  await press("Remove: Rooms 1");
  await press("Approve with changes");
  expect(screen.getByRole("alert").textContent).toBe("Rooms: Keep at least 1 item.");
  await press("Add: Rooms");
  type("Rooms 1", "8");
  await press("Approve with changes");
  expect((await answer()).editedArgs).toEqual({ pay: { by: "card", last4: "0042" }, nights: null, rooms: [8] });
});

it("runs a call once however often it is pressed, keeps it open if that fails, and sends Overrule no chat", async () => {
  const onRun = vi.fn().mockRejectedValueOnce(new Error("Card declined")).mockResolvedValue("F-1");
  const { play, answer, server } = setUp({ onRun });
  await play(noted("1", "refund", { amount: 5 }));
  await press("Approve");
  expect((await screen.findByRole("alert")).textContent).toBe("Card declined");
  expect(server.reviews).toEqual([]);
  const approve = screen.getByRole("button", { name: "Approve" });
  await act(async () => [approve.click(), approve.click()]);
  expect(await answer()).toEqual({ approved: true, result: "F-1" });
  expect(onRun).toHaveBeenCalledTimes(2);
  await waitFor(() => expect(server.reviews).toMatchObject([{ agent: "shop", callId: "1", outcome: "accepted" }]));
  expect(JSON.stringify(server.reviews)).not.toContain("Private");
});

it("answers the agent but tells Overrule nothing without consent", async () => {
  const { play, answer, server } = setUp({ capturing: false });
  await play(noted("1", "refund", { amount: 5 }));
  await press("Reject");
  expect(screen.queryByRole("switch")).toBeNull();
  await press("Reject");
  expect(await answer()).toEqual({ approved: false });
  expect(server.reviews).toEqual([]);
});

it("decides nothing once someone else has signed in", async () => {
  const onRun = vi.fn();
  const { play, server } = setUp({ onRun });
  await play(noted("1", "refund", { amount: 5 }));
  await press("Reject");
  await screen.findByRole("switch");
  await press("Back");
  server.consent = () => Response.json({ error: { code: "other_person", message: "" } }, { status: 409 });
  await press("Approve");
  expect((await screen.findByRole("alert")).textContent).toContain("Someone else has signed in");
  expect(onRun).not.toHaveBeenCalled();
});

it("shows a new call under an id that was answered before", async () => {
  const { agent, play, answer } = setUp();
  await play(noted("0", "refund", { amount: 5 }));
  await press("Approve");
  await answer();
  await waitFor(() => expect(agent.isRunning).toBe(false));
  expect(screen.queryByRole("article")).toBeNull();
  await play(noted("0", "refund", { amount: 5 }));
  expect(screen.getByRole("button", { name: "Approve" })).toBeTruthy();
});

it("answers LangChain's interrupt with a decision for each call, in order", async () => {
  const { agent, play } = setUp();
  const action_requests = [
    { name: "refund", args: { amount: 1 } },
    { name: "cancel", args: {} },
  ];
  const review_configs = [{ action_name: "cancel", allowed_decisions: ["approve", "reject"] }];
  await play([{ type: "CUSTOM", name: "on_interrupt", value: JSON.stringify({ action_requests, review_configs }) }], {
    tools: ["refund", "cancel"].map((name) => ({ name, description: name, parameters: { type: "object" } })),
  });
  const cancel = within(screen.getByRole("article", { name: "Cancel" }));
  expect(screen.getAllByRole("button", { name: "Use another tool" })).toHaveLength(1);
  expect(cancel.queryByRole("button", { name: "Use another tool" })).toBeNull();
  expect(cancel.queryByRole("button", { name: "Edit" })).toBeNull();
  await press("Reject", cancel);
  type(/Why reject/, "shipped");
  await press("Reject", cancel);
  await press("Edit");
  type("Amount", "2");
  await press("Approve with changes");
  await waitFor(() =>
    expect(agent.input.forwardedProps.command.resume.decisions).toEqual([
      { type: "edit", edited_action: { name: "refund", args: { amount: 2 } } },
      { type: "reject", message: "shipped" },
    ]),
  );
});

it('keeps a held edit, its reason and "just this once" when the person goes back to change it', async () => {
  const { agent, play } = setUp();
  const asks = (id) => ({ id, reason: "tool_call", toolCallId: id });
  await play([...call("1", "refund", { amount: 9 }), ...call("2", "cancel", {})], interrupting(asks("1"), asks("2")));
  const refund = within(screen.getByRole("article", { name: "Refund" }));
  await press("Edit", refund);
  type("Amount", "2");
  type(/Why the change/, "worn");
  fireEvent.click(await screen.findByRole("switch"));
  await press("Approve with changes");
  await refund.findByRole("button", { name: "Change" });
  await press("Change");
  await press("Approve with changes");
  await press("Approve");
  await waitFor(() =>
    expect(agent.input.resume[0].payload).toEqual({
      approved: true,
      editedArgs: { amount: 2 },
      reason: "worn",
      oneOff: true,
    }),
  );
});

it("sends on the next visit a decision that was made while Overrule was down", async () => {
  const closed = setUp();
  await closed.play(noted("1", "refund", { amount: 5 }));
  await press("Edit");
  await screen.findByRole("switch");
  type("Amount", "2");
  type(/Why the change/, "worn");
  closed.server.consent = () => new Response("", { status: 503 });
  await press("Approve with changes");
  await screen.findByText(/1 decision is not saved/);
  cleanup();
  const { server } = setUp({ person: closed.person });
  const review = { outcome: "edited", call: { arguments: { amount: 2 } }, reason: "worn" };
  await waitFor(() => expect(server.reviews).toMatchObject([review]));
});

it("tells Overrule of a decision made after a reload that restored only the messages", async () => {
  const { agent, person, play } = setUp();
  await play(noted("1", "refund", { amount: 5 }));
  cleanup();
  const { server } = setUp({ person, messages: agent.messages });
  await press("Approve");
  await waitFor(() => expect(server.reviews).toMatchObject([{ agent: "shop", callId: "1", outcome: "accepted" }]));
});

it("shows each item of a list whole, whatever the other items hold", async () => {
  const { play, answer } = setUp();
  const lines = [
    { note: "a\nb", due: "on receipt" },
    { note: "c", due: "2027-01-02" },
  ];
  await play(noted("1", "book", { lines, gift: null }));
  await press("Edit");
  const [note] = screen.getAllByLabelText("Note");
  expect([note.value, screen.getAllByLabelText("Due")[0].value]).toEqual(["a\nb", "on receipt"]);
  fireEvent.change(note, { target: { value: `${note.value}!` } });
  type("Gift", "x");
  type("Gift", "");
  await press("Approve with changes");
  expect((await answer()).editedArgs).toEqual({ lines: [{ ...lines[0], note: "a\nb!" }, lines[1]], gift: null });
});

it("refuses to pass on a 64-bit id that the browser has rounded", async () => {
  const onRun = vi.fn();
  const { play } = setUp({ onRun });
  await play(noted("1", "refund", JSON.parse('{"order":{"id":1234567890123456789},"amount":5}')));
  await press("Edit");
  type("Amount", "2");
  await press("Approve with changes");
  expect((await screen.findByRole("alert")).textContent).toContain("too many digits");
  expect(onRun).not.toHaveBeenCalled();
});

it("offers no edit to an agent that takes only a yes or a no", async () => {
  const { agent, play } = setUp();
  const responseSchema = { type: "object", properties: { approved: { type: "boolean" } } };
  await play(
    call("1", "delete_file", { path: "a" }),
    interrupting({ id: "i", reason: "tool_call", toolCallId: "1", responseSchema }),
  );
  expect(screen.queryByRole("button", { name: "Edit" })).toBeNull();
  await press("Approve");
  await waitFor(() =>
    expect(agent.input.resume).toEqual([{ interruptId: "i", status: "resolved", payload: { approved: true } }]),
  );
});

it("shows neither lookups nor calls that the agent ran, and lets a stopped call only be dismissed without `onRun`", async () => {
  const { play, page } = setUp();
  const check = { outcome: "stopped", objections: [{ why: "Over the limit" }], text: "" };
  await play([
    ...call("1", "get_order"),
    ...call("2", "refund"),
    result("2", {}),
    ...noted("3", "pay", {}, { state: "stopped", check }),
  ]);
  expect(screen.getByRole("article").textContent).toContain("Over the limit");
  expect(screen.getAllByRole("button").map(({ textContent }) => textContent)).toEqual(["Dismiss"]);
  expect(renderToString(page)).not.toContain("article");
  await press("Dismiss");
  expect(screen.queryByRole("article")).toBeNull();
});

it("edits a kind's nested and list parameters in a DecisionCard", async () => {
  const lines = z.array(z.object({ sku: z.string(), quantity: z.int().max(9) }));
  const action = z.object({ decision: z.enum(["ship", "hold"]), to: z.object({ floor: z.int() }), lines });
  const kind = defineKind({ name: "shipment", tool: "ship", facts: z.object({ weight: z.number() }), action });
  const onDecide = vi.fn();
  const Card = () => (
    <DecisionCard decision={useDecision(kind, { id: "s", facts: { weight: 1 } })} onDecide={onDecide} />
  );
  const { play } = setUp({ kinds: [kind], children: <Card /> });
  await play(call("1", "ship", { decision: "ship", to: { floor: 1 }, lines: [{ sku: "A", quantity: 1 }] }));
  await press("Edit");
  type("To floor", "3");
  await press("Remove: Lines 1");
  await press("Add: Lines");
  type("Line sku", "B");
  type("Line quantity", "10");
  await press("Ship");
  expect(screen.getByRole("alert").textContent).toContain("Line quantity: Too big");
  type("Line quantity", "2");
  await press("Ship");
  await waitFor(() =>
    expect(onDecide.mock.calls[0][0]).toEqual({
      decision: "ship",
      to: { floor: 3 },
      lines: [{ sku: "B", quantity: 2 }],
    }),
  );
});
