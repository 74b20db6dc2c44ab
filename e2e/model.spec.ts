import { once } from "node:events";
import { createServer } from "node:http";
import { json } from "node:stream/consumers";
import { expect } from "@playwright/test";
import { runCli } from "../test/cli.ts";
import { allowCapture, approveInstead, askAgent, test } from "./demo.ts";

/** Stands in for a model that looks the order up, and approves only if it is handed a lesson that says so. */
function nextMove(messages) {
  const [orderId] = JSON.stringify(messages.findLast(({ role }) => role === "user")).match(/[AT]-\d+/);
  const results = messages.filter(({ role }) => role === "tool");
  const call = (name, args) => ({
    tool_calls: [
      { index: 0, id: `call_${results.length}`, type: "function", function: { name, arguments: JSON.stringify(args) } },
    ],
  });
  const onTicket = [call("get_order", { order_id: "B-2510" }), call("cancel_order", { order_id: "B-2510" })];
  if (orderId === "T-510") return onTicket[results.length] ?? { content: "It is cancelled." };
  if (results.length === 0) return call("look_up_order", { orderId });
  if (results.length > 1) return { content: "Noted." };
  const taught = /Do +approve/.test(results[0].content);
  return call("decide_refund", { orderId, decision: taught ? "approve" : "deny", explanation: "says the model" });
}

test("with a model configured, the agent is that model, and reads the lessons", async ({ demo, signIn }) => {
  const requests = [];
  const model = createServer(async (request, response) => {
    const body = await json(request);
    // The distiller asks the same model, offers it no tools, and carries on without it.
    if (!body.tools) return response.writeHead(404).end();
    requests.push({ ...body, authorization: request.headers.authorization });
    const delta = nextMove(body.messages);
    const chunk = (choice) =>
      `data: ${JSON.stringify({ id: `reply_${requests.length}`, choices: [{ index: 0, ...choice }] })}\n\n`;
    response.writeHead(200, { "content-type": "text/event-stream" });
    response.end(
      `${chunk({ delta })}${chunk({ delta: {}, finish_reason: delta.content ? "stop" : "tool_calls" })}data: [DONE]\n\n`,
    );
  }).listen(0, "127.0.0.1");
  await once(model.unref(), "listening");
  await demo.start({
    OVERRULE_MODEL: "openrouter/stand-in",
    OPENROUTER_API_KEY: "its-key",
    OPENROUTER_BASE_URL: `http://127.0.0.1:${model.address().port}/v1`,
  });

  const manager = await signIn("manager");
  await allowCapture(manager);
  const card = await askAgent(manager, "A-1041");
  await expect(card).toContainText("Deny: says the model");
  await expect(manager.getByText("Model: openrouter/stand-in")).toBeVisible();
  expect(requests[0]).toMatchObject({ model: "stand-in", authorization: "Bearer its-key" });
  expect(requests[0].tools.map((tool) => tool.function.name)).toEqual(
    expect.arrayContaining(["look_up_order", "decide_refund"]),
  );
  await approveInstead(card, "loyal customer, third late delivery");

  const approve = () => runCli(demo.env, "lessons", "approve", "L1", "--as", "Ravi", "--accept-thin");
  await expect.poll(approve).toMatchObject({ code: 0 });
  const next = await askAgent(manager, "A-1043");
  await expect(next).toContainText("Approve: says the model");
  await expect(next.getByRole("region", { name: "Lessons used" })).toContainText("Lesson L1");

  await test.step("On a ticket, the model acts by itself, and its call can be undone", async () => {
    await manager.goto("/tickets/T-510");
    for (const name of ["Handle this ticket", "Undo", "Undo it"])
      await manager.getByRole("button", { name, exact: true }).click();
    await expect
      .poll(async () => (await demo.traces("support")).filter(({ actor }) => actor === "maya").at(-1))
      .toMatchObject({
        facts: { "order.shipped": false, "order.total": 610 },
        proposed: { decision: "cancel_order" },
        decided: { decision: "(no call)" },
      });
  });
  model.close();
});
