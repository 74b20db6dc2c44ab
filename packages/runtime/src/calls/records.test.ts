import { expect, it } from "vitest";
import { useDatabase } from "../../../../test/databases.ts";
import { DAMAGED, SOUND, teach } from "../../../../test/desk.ts";
import { conversation, desk, NO_REFUND_IF_DAMAGED } from "../../../../test/rentals.ts";
import { useRuntime } from "../../../../test/runtime.ts";

const app = useRuntime(useDatabase(), [desk]);

it("says which record a conclusion is for, once a conversation has several", async () => {
  await teach(app, NO_REFUND_IF_DAMAGED);
  const [damaged, sound] = [DAMAGED, SOUND].map((record) => conversation("c", record).messages.slice(0, 3));
  const textFor = async (messages) => (await app.admin("POST /v1/calls/recall", { agent: "desk", messages })).text;
  expect(await textFor(damaged)).toMatch(/^For this case: do not call/);
  expect(await textFor([...damaged, ...sound.slice(1)])).toMatch(/^For rental R-1051 only: do not call/);
});
