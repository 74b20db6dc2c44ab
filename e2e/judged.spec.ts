import { expect } from "@playwright/test";
import { runCli } from "../test/cli.ts";
import { allowCapture, approveInstead, askAgent, test } from "./demo.ts";

test("a threat in the customer's message becomes a fact, a lesson and the next proposal", async ({ demo, signIn }) => {
  await demo.start();
  const manager = await signIn("manager");
  await allowCapture(manager);
  await approveInstead(await askAgent(manager, "A-1050"), "threatens a chargeback");

  const approve = () => runCli(demo.env, "lessons", "approve", "L1", "--as", "Ravi", "--accept-thin");
  await expect.poll(approve, { timeout: 60_000 }).toMatchObject({ code: 0 });
  const card = await askAgent(manager, "A-1045");
  await expect(card).toContainText("Approve: following lesson L1");
  await expect(card.getByRole("region", { name: "Lessons used" })).toContainText(
    "threatens chargeback (judged) is yes",
  );
  expect(JSON.stringify(await demo.traces())).not.toMatch(/abroad|dispute the charge/);
});
