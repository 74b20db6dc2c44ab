import { expect } from "@playwright/test";
import { allowCapture, approveInstead, askAgent, test } from "./demo.ts";

test("without consent the desk works and nothing is stored", async ({ demo, signIn }) => {
  await demo.start();
  const before = await demo.traces();
  expect(before).toHaveLength(48);
  const manager = await signIn("manager");
  const sent = [];
  manager.on("request", (request) => request.url().endsWith("/v1/traces") && sent.push(request.postData()));
  async function overrule(orderId) {
    await approveInstead(await askAgent(manager, orderId), "loyal customer, third late delivery");
    await expect(manager.getByText("The desk has carried out your decision.")).toBeVisible();
  }

  await manager.getByRole("button", { name: "Not now" }).click();
  await overrule("A-1041");

  await manager.getByRole("button", { name: "Change" }).click();
  await allowCapture(manager);
  await manager.getByRole("button", { name: "Withdraw consent" }).click();
  await expect(manager.getByText("Your decisions are not captured.")).toBeVisible();
  await overrule("A-1043");

  await demo.stop();
  expect(sent).toEqual([]);
  expect(await demo.traces()).toEqual(before);
});
