import { expect, it } from "vitest";
import { decided, expense } from "../../../../test/expense.ts";
import { withRuntime } from "../../../../test/runtime.ts";

withRuntime("kinds", (app) => {
  it("gives a changed kind a new version, which later traces name, and an earlier one its old number", async () => {
    const register = async (spec) => (await app.admin("POST /v1/kinds", { spec })).version;
    await app.send(decided("pay"));
    expect(await register({ ...expense.spec, policy: "Pay with a receipt." })).toBe(2);
    await app.send(decided("pay"));
    expect((await app.traces()).map(({ kindVersion }) => kindVersion)).toEqual([1, 2]);
    expect(await register(expense.spec)).toBe(1);
  });
});
