import { createService } from "@overrule/distiller";
import { expect, it } from "vitest";
import { decided, expense, LONG_TRIPS } from "../../../../test/expense.ts";
import { withRuntime } from "../../../../test/runtime.ts";

withRuntime("reasons in a kind's own language", (app) => {
  const oneOffs = async () => (await app.admin("GET /v1/corrections", { status: "one_off" })).corrections.length;

  it("reads stored reasons again when the kind's languages change, and flags a lesson that rested on them", async () => {
    const reason = "sadece bu seferlik";
    await app.send(decided("pay", {}, { reason }), decided("pay", {}, { reason }));
    const proposed = await app.propose(LONG_TRIPS);
    await app.approve(proposed);
    expect((await app.lessons("active"))[0].replay.notes[0]).toContain("cannot read");
    expect(await oneOffs()).toBe(0);

    const languages = { tr: { oneOff: ["bu seferlik"], traits: { family: { wording: ["hamile*"] } } } };
    await app.admin("POST /v1/kinds", { spec: { ...expense.spec, languages } });
    await app.send(decided("pay", {}, { reason }));
    await createService(app.as("distiller")).once();
    expect(await oneOffs()).toBe(3);
    expect(await app.lessons("active")).toMatchObject([{ warnings: [{ code: "no_evidence" }] }]);

    await app.admin("POST /v1/kinds", { spec: expense.spec });
    expect(await oneOffs()).toBe(0);
  });
});
