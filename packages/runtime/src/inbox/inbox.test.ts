import { DAY_MS } from "@overrule/core";
import { expect, it } from "vitest";
import { decided, expense, LONG_TRIPS, times } from "../../../../test/expense.ts";
import { withRuntime } from "../../../../test/runtime.ts";

withRuntime("the inbox", (app) => {
  const write = async (lesson, revises) =>
    (await app.admin("POST /v1/lessons", { kind: "expense", lesson: { ...LONG_TRIPS, ...lesson }, revises, as: "rae" }))
      .lesson;

  async function waiting() {
    const { items } = await app.admin("GET /v1/inbox", {});
    expect(await app.admin("GET /v1/inbox/count", {})).toEqual({ count: items.length });
    return items.map(({ id, version, type }) => `${id}/${version} ${type}`).sort();
  }

  it("holds stale lessons and gates in doubt, and a revision in place of its lesson", async () => {
    await app.send(times(4, () => decided("pay")));
    await app.approve(await write({}), await write({ level: "gate" }));
    expect(await waiting()).toEqual([]);

    app.ahead += 31 * DAY_MS;
    await app.send(decided("refuse", { nights: 0 }));
    await app.admin("POST /v1/jobs/lease", {});
    expect(await waiting()).toEqual(["L1/1 stale", "L2/1 flagged"]);

    await write({ level: "verify" }, "L1");
    expect(await waiting()).toEqual(["L1/2 proposed", "L2/1 flagged"]);
  });

  it("holds only those active lessons that a changed kind has outgrown", async () => {
    await app.approve(await write({}), await write({ trigger: [{ fact: "hasReceipt", op: "is", value: true }] }));
    const facts = expense.spec.facts.filter(({ name }) => name !== "nights");
    await app.admin("POST /v1/kinds", { spec: { ...expense.spec, facts } });
    expect(await waiting()).toEqual(["L1/1 flagged"]);
  });
});
