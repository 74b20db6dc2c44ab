import { people } from "@overrule/db";
import { eq } from "drizzle-orm";
import { expect, it } from "vitest";
import { decided } from "../../../../test/expense.ts";
import { withRuntime } from "../../../../test/runtime.ts";

withRuntime("consent", (app) => {
  const capture = () => app.browser("ada")("POST /v1/traces", { traces: [decided("pay")] });
  const consent = (granted) => app.browser("ada")("POST /v1/consent", { granted });

  it("stores nothing of a person who declines, not even who they are", async () => {
    expect(await consent(false)).toEqual({ capturing: false, basis: null });
    await expect(capture()).rejects.toMatchObject({ status: 403, code: "no_consent" });
    expect(await app.traces()).toEqual([]);
    expect(await app.store.db.select().from(people).where(eq(people.tenant, app.tenant))).toEqual([]);
  });

  it("captures from consent until it is withdrawn", async () => {
    await consent(true);
    await capture();
    await consent(false);
    await expect(capture()).rejects.toMatchObject({ code: "no_consent" });
    expect(await app.traces()).toHaveLength(1);
  });

  it("shows the distiller random ids in place of people", async () => {
    await app.send(decided("pay", {}, { actor: "ada", actorName: "Ada", subject: "customer-7" }));
    const { traces } = await app.as("distiller")("GET /v1/traces", {});
    const random = expect.stringMatching(/^[0-9a-f-]{36}$/);
    expect(traces).toMatchObject([{ actor: random, subject: random, actorName: null }]);
  });
});
