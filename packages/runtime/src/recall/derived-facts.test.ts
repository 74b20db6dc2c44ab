import { DAY_MS, defineKind } from "@overrule/core";
import { describe, expect, it } from "vitest";
import { z } from "zod";
import { useDatabase } from "../../../../test/databases.ts";
import { ORDER, ORDERS, orders } from "../../../../test/orders.ts";
import { useRuntime } from "../../../../test/runtime.ts";

const daysAgo = (days) => new Date(Date.now() - days * DAY_MS).toISOString();
const delivered = (days) => ({ ...ORDER, order: { ...ORDER.order, deliveredAt: daysAgo(days) } });
const REFUND = { decision: "refund", refund: { amount: 40.1 }, skus: ["lamp"] };
const trace = (id, facts, decided, rest) => ({ id, kind: "return", facts, proposed: REFUND, decided, ...rest });
const LATE = { trigger: [{ fact: "age(order.deliveredAt)", op: "above", value: 30 }], action: { decision: "deny" } };

describe("a kind with nested facts", () => {
  const app = useRuntime(useDatabase(), [orders]);

  it("stores lists redacted, also from an export that was edited", async () => {
    const notes = ["write to ana@example.com"];
    await app.send(trace("a", { ...ORDER, notes }, { ...REFUND, skus: ["lamp", "rake"] }));
    const [stored] = await app.traces();
    expect(stored.facts).toMatchObject({ "notes[]": ["write to [e-mail]"], "order.items[].price": [40.1, 60.2] });
    expect(stored.decided).toEqual({ decision: "refund", "refund.amount": 40.1, "skus[]": ["lamp", "rake"] });
    await app.send({ ...stored, id: "b", facts: { ...stored.facts, "notes[]": notes } });
    const restored = (await app.traces()).find(({ id }) => id === "b");
    expect([restored.facts, restored.decided]).toEqual([stored.facts, stored.decided]);
  });

  it("replays an age as it was at the proposal, shows it, and recalls by the runtime's clock", async () => {
    await app.send(trace("late", delivered(45), { decision: "deny" }), trace("slow", delivered(25), undefined));
    app.ahead = 10 * DAY_MS;
    await app.send({ id: "slow", kind: "return", decided: REFUND });
    await app.send(trace("imported", delivered(100), REFUND, { decidedAt: daysAgo(95) }));
    const { replay, fixed } = await app.admin("POST /v1/lessons/replay", { kind: "return", lesson: LATE, examples: 5 });
    expect(replay).toMatchObject({ fixed: 1, broken: 0 });
    expect(fixed).toMatchObject([{ id: "late", computed: { "age(order.deliveredAt)": 45 } }]);

    await app.approve(await app.propose(LATE, "return"));
    expect((await app.recall(delivered(25), "return")).decision).toBe("deny");
    expect((await app.recall(delivered(15), "return")).decision).toBeNull();
  });

  it("flags a new choice on a lesson that lists the others, until it is renewed", async () => {
    await app.send(trace("a", ORDER, { decision: "deny" }));
    const trigger = [{ fact: "customer.tier", op: "notIn", value: ["basic"] }];
    await app.approve(await app.propose({ ...LATE, trigger }, "return"));
    const customer = z.object({ tier: z.enum(["basic", "gold", "trial"]) });
    const { spec } = defineKind({ ...ORDERS, facts: ORDERS.facts.extend({ customer }) });
    await app.admin("POST /v1/kinds", { spec });

    const [flagged] = await app.lessons("active");
    expect(flagged.warnings).toMatchObject([{ code: "new_choice", message: expect.stringContaining("also be trial") }]);
    await app.approve(flagged);
    expect((await app.lessons("active"))[0].warnings).toEqual([]);
  });
});
