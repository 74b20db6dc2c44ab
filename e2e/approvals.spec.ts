import { expect } from "@playwright/test";
import { violationsOn } from "./axe.ts";
import { allowCapture } from "./demo.ts";
import { press, test } from "./kit/host.ts";
import { orderOf, refundOf } from "./kit/shop.ts";

const ask = (page, text) => page.evaluate((text) => window.ask(text), text);
const cardsOn = (page) => page.getByRole("region", { name: "Approvals" }).getByRole("article");

/** The answers that the agent's last request held, by call. */
const answers = (host) =>
  Object.fromEntries(
    host.shopRuns
      .at(-1)
      .messages.filter(({ toolCallId }) => toolCallId?.startsWith("refund"))
      .map(({ toolCallId, content }) => [toolCallId.slice("refund-".length), JSON.parse(content)]),
  );

async function traceOf(host, order) {
  const { traces } = await host.admin("GET /v1/traces", { kind: "shop" });
  const found = traces.filter(({ id }) => id.includes(`refund-${order}`));
  expect(found.length).toBeLessThan(2);
  return found[0];
}

async function looksRight(page, name) {
  expect(await violationsOn(page)).toEqual([]);
  expect(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth)).toBe(true);
  await page.screenshot({ path: test.info().outputPath(`${name}.png`), fullPage: true });
}

/** An opened order gets 85%, and a disputed one is gated. */
async function teach(host) {
  for (const order of ["W101", "W102", "W103", "W501", "W502", "W901", "W902"]) {
    const call = (id, name, args) => ({
      role: "assistant",
      toolCalls: [{ id, function: { name, arguments: JSON.stringify(args) } }],
    });
    const messages = [
      call("1", "get_order", { order_id: order }),
      { role: "tool", toolCallId: "1", content: JSON.stringify(orderOf(order)) },
      call("2", "refund_order", refundOf(order)),
    ];
    const edit = { outcome: "edited", call: { name: "refund_order", arguments: { ...refundOf(order), amount: 1020 } } };
    const review = order > "W9" ? { outcome: "rejected" } : order > "W5" ? edit : { outcome: "accepted" };
    await host.admin("POST /v1/reviews", { agent: "shop", threadId: order, callId: "2", messages, ...review });
  }
  const when = (fact) => [
    { fact: "proposed(decision)", op: "in", value: ["refund_order"] },
    { fact, op: "is", value: true },
  ];
  for (const draft of [
    { trigger: when("order.opened"), action: { decision: null, amount: { share: 0.85, of: "proposed(amount)" } } },
    { trigger: when("order.disputed"), action: { decision: "(no call)" }, level: "gate" },
  ]) {
    const { lesson } = await host.admin("POST /v1/lessons", { kind: "shop", lesson: draft });
    await host.admin("POST /v1/lessons/approve", { lessons: [lesson], lawful: true, acceptThin: true, as: "Ravi" });
  }
}

test("a plain agent's calls are edited, swapped, advised on and stopped, through outages and in two tabs", async ({
  page,
  context,
  host,
}) => {
  await teach(host);
  await page.goto(`${host.url}/approvals`);
  await allowCapture(page);
  const cards = cardsOn(page);
  const card = cards.first();

  await test.step("three calls wait, and the agent goes on once all are answered", async () => {
    await ask(page, "W510 W110 W111");
    await expect(cards).toHaveCount(3);
    await expect(card).toContainText("1200 → 1020");
    await looksRight(page, "waiting");
    await card.getByRole("button", { name: "Follow the advice" }).dblclick();
    await expect(cards).toHaveCount(2);

    await expect(page.getByRole("region", { name: "Approvals" })).toBeFocused();
    for (const key of ["Tab", "Tab", "Enter"]) await page.keyboard.press(key);
    await expect(card.getByLabel("Order ID")).toBeFocused();
    await card.getByLabel("Amount").fill("a lot");
    await page.keyboard.press("Enter");
    await expect(card.getByRole("alert")).toHaveText("Amount: Enter a number.");
    await card.getByLabel("Amount").fill("$1,050.50");
    await card.getByLabel("Method").selectOption("Gift card");
    await press(card, "Remove: Items 1");
    await press(card, "Add: Items");
    await press(card, "Approve with changes");
    await expect(card.getByLabel("Sku").last()).toBeFocused();
    await card.getByLabel("Sku").last().fill("SHADE-2");
    await card.getByLabel("Quantity").last().fill("2");
    await card.getByLabel("Date").fill("2027-01-15");
    await card.getByLabel("Why the change?").fill("kept the lamp");
    await page.setViewportSize({ width: 360, height: 740 });
    await page.emulateMedia({ colorScheme: "dark" });
    await looksRight(page, "edit-on-a-phone");
    await page.setViewportSize({ width: 800, height: 740 });
    await page.emulateMedia({ colorScheme: "light" });
    await press(card, "Approve with changes");
    await expect(cards).toHaveCount(1);
    expect(host.shopRuns).toHaveLength(1);

    await press(card, "Use another tool");
    await card.getByLabel("Expires").fill("2027-06-30");
    await card.getByLabel("Just this once").check();
    await press(card, "Issue credit instead");
    await expect.poll(() => host.shopRuns.length).toBe(2);
    const items = [
      { sku: "BULB-4", quantity: 4 },
      { sku: "SHADE-2", quantity: 2 },
    ];
    expect(answers(host)).toEqual({
      W510: { approved: true, editedArgs: { ...refundOf("W510"), amount: 1020 }, result: { receipt: "F-1" } },
      W110: {
        approved: true,
        editedArgs: { order_id: "W110", amount: 1050.5, method: "gift_card", items, pickup: { date: "2027-01-15" } },
        reason: "kept the lamp",
        result: { receipt: "F-2" },
      },
      W111: {
        approved: false,
        editedAction: { name: "issue_credit", args: { order_id: "W111", amount: 1200, expires: "2027-06-30" } },
        oneOff: true,
        result: { receipt: "F-3" },
      },
    });
    expect(host.shopRuns[1].tools).toHaveLength(2);
    await expect
      .poll(() => traceOf(host, "W110"))
      .toMatchObject({ decided: { amount: 1050.5 }, reason: "kept the lamp", actor: "ada" });
    await expect
      .poll(() => traceOf(host, "W111"))
      .toMatchObject({ decided: { decision: "issue_credit" }, oneOff: true });
  });

  await test.step("the host's own button undoes a call", async () => {
    await page.evaluate(() => window.review({ outcome: "undone", callId: "refund-W510", reason: "charged back" }));
    expect(await traceOf(host, "W510")).toMatchObject({ decided: { decision: "(no call)" }, reason: "charged back" });
  });

  await test.step("a stopped call says why, and a person may still run it", async () => {
    await ask(page, "W910");
    await expect(card).toContainText("Stopped: a person must decide");
    await looksRight(page, "stopped");
    await press(card, "Approve anyway");
    await expect.poll(() => traceOf(host, "W910")).toMatchObject({ decided: { decision: "refund_order" } });
    expect(await page.evaluate(() => window.ran.length)).toBe(4);
  });

  await test.step("nothing is lost while Overrule and the agent are down", async () => {
    await ask(page, "W112");
    Object.assign(host, { down: true, agentDown: true });
    await press(card, "Reject");
    await card.getByLabel("Why reject it?").fill("refunded last week");
    await page.keyboard.press("Enter");
    await expect(page.getByText("1 decision is not saved for learning yet")).toBeVisible();
    await expect(page.getByRole("alert")).toContainText("The agent may not have your answer");
    await looksRight(page, "down");
    host.down = false;
    await expect.poll(() => traceOf(host, "W112")).toMatchObject({ reason: "refunded last week" });
    await expect(page.getByText("not saved")).toBeHidden();
    host.agentDown = false;
    await press(page, "Try again");
    await expect.poll(() => answers(host).W112).toEqual({ approved: false, reason: "refunded last week" });
  });

  await test.step("a second tab shows the call from the messages alone, and only one tab answers", async () => {
    await ask(page, "W113");
    await expect(card).toContainText("W113");
    const other = await context.newPage();
    await other.goto(`${host.url}/approvals`);
    await press(cardsOn(other), "Edit");
    await expect(cardsOn(other).getByLabel("Method").getByRole("option")).toHaveCount(3);
    await cardsOn(other).getByLabel("Amount").fill("900");
    await press(other, "Approve with changes");
    await expect(card).toContainText("You have already answered this");
    await expect.poll(() => traceOf(host, "W113")).toMatchObject({ decided: { amount: 900 } });
    await expect.poll(() => answers(host).W113).toMatchObject({ editedArgs: { amount: 900 } });
    expect(host.shopRuns.at(-1).tools).toHaveLength(2);
  });
});

test("CopilotKit's human-in-the-loop tools and interrupts need no glue", async ({ page, host }) => {
  await page.goto(`${host.url}/approvals-copilotkit`);
  await allowCapture(page);
  const cards = cardsOn(page);

  await ask(page, "W120 W121");
  await expect(cards).toHaveCount(2);
  await press(cards.last(), "Approve");
  await expect(cards).toHaveCount(1);
  await press(cards, "Edit");
  await cards.getByLabel("Method").selectOption("Gift card");
  await press(cards, "Approve with changes");
  await expect
    .poll(() => answers(host))
    .toEqual({
      W120: { approved: true, editedArgs: { ...refundOf("W120"), method: "gift_card" } },
      W121: { approved: true },
    });

  await ask(page, "ask W122 W123");
  await press(cards.first(), "Approve");
  await expect(cards.first()).toContainText("It is sent once the other calls are answered");
  await press(cards.last(), "Reject");
  await page.keyboard.press("Enter");
  await expect(cards).toHaveCount(0);
  await expect.poll(() => traceOf(host, "W123")).toMatchObject({ decided: { decision: "(no call)" } });
  await expect
    .poll(() => host.shopRuns.at(-1).resume)
    .toEqual([
      { interruptId: "ask-W122", status: "resolved", payload: { approved: true } },
      { interruptId: "ask-W123", status: "resolved", payload: { approved: false } },
    ]);
  expect(host.shopRuns).toHaveLength(4);
});
