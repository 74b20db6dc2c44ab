import { createOverrule } from "overrule/server";
import { expect, it } from "vitest";
import { useDatabase as testDatabases } from "../../../test/databases.ts";
import { POLICY_CHANGES_ON } from "./cases.ts";
import { simulateMonth } from "./month.ts";

const newDatabase = testDatabases();

it("raises first-attempt success by 15 points, dips when the policy changes, and recovers with one revision", async () => {
  const database = await newDatabase();
  const days = [];
  for await (const { success } of simulateMonth({ tenant: "month", database })) days.push(success);
  const over = (first, last) => days.slice(first - 1, last).reduce((sum, share) => sum + share) / (last - first + 1);
  const [start, learned, dip, end] = [over(1, 4), over(9, 16), over(POLICY_CHANGES_ON, 20), over(21, 30)];
  expect(learned - start).toBeGreaterThanOrEqual(0.15);
  expect(learned - dip).toBeGreaterThanOrEqual(0.07);
  expect(end - start).toBeGreaterThanOrEqual(0.15);
  expect(end - dip).toBeGreaterThanOrEqual(0.07);

  const overrule = createOverrule({ kinds: [], identify: () => null, database });
  const { lessons } = await overrule.client("month")("GET /v1/lessons", {});
  const { items } = await overrule.client("month")("GET /v1/inbox", {});
  const results = await overrule.client("month")("GET /v1/results", { days: 30 });
  await overrule.close();
  expect(results.days.map(({ accepted, attempts }) => accepted / attempts)).toEqual(days);
  // The corrections from before the change are no sign of a missing fact.
  expect(items.filter(({ type }) => type === "undeclared")).toEqual([]);
  // Staff follow thresholds on plain facts, which no ratio such as "amount divided by late deliveries" may imitate.
  const read = lessons.flatMap(({ trigger, exceptions }) => [...trigger, ...exceptions.flat()].map(({ fact }) => fact));
  expect(read.filter((fact) => fact.includes("("))).toEqual([]);
  // The old policy is not learned again from the decisions before the change.
  const onLoyalty = lessons.filter(
    ({ trigger, status }) => status !== "rejected" && trigger.some(({ fact }) => fact === "customerTier"),
  );
  expect(onLoyalty).toMatchObject([
    { status: "retired", cause: "revised", action: { decision: "approve" } },
    { status: "active", id: onLoyalty[0].id, action: { decision: "escalate" } },
  ]);
  // The approval was bounded by the stakes. The hand-off that replaces it must reach the largest refunds too.
  const isBounded = ({ trigger }) => trigger.some(({ fact, op }) => fact === "amount" && op === "atMost");
  expect(onLoyalty.map(isBounded)).toEqual([true, false]);
});
