import { killSwitches } from "@overrule/db";
import { expect, it } from "vitest";
import { FACTS, LONG_TRIPS } from "../../../../test/expense.ts";
import { withRuntime } from "../../../../test/runtime.ts";
import { changingLessons } from "../lessons/versions.ts";
import { announceChange } from "./announce.ts";

withRuntime("a change to what recall reads", (app) => {
  it("keeps no recall waiting while its transaction goes on, and shows as soon as that has ended", async () => {
    const recalled = async () => (await app.recall(FACTS)).lessons.length;
    await app.approve(await app.propose(LONG_TRIPS));
    expect(await recalled()).toBe(1);

    await changingLessons({ ...app.store, tenant: app.tenant }, async (context) => {
      await context.db.insert(killSwitches).values({ tenant: app.tenant, why: "other", at: new Date() });
      await announceChange(context);
      expect(await recalled()).toBe(1);
    });
    expect(await recalled()).toBe(0);
  });
});
