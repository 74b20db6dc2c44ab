import { Writable } from "node:stream";
import { setImmediate } from "node:timers/promises";
import { expect, it, onTestFinished, vi } from "vitest";
import { newFolder } from "../../../../test/databases.ts";
import { decided, FACTS, times } from "../../../../test/expense.ts";
import { useRuntime } from "../../../../test/runtime.ts";
import { backUp } from "../store/backup/back-up.ts";

const app = useRuntime(async () => newFolder());

const payingFor = (nights) => ({
  trigger: [
    { fact: "nights", op: "atLeast", value: nights },
    { fact: "nights", op: "atMost", value: nights },
  ],
  action: { decision: "pay" },
});

it("answers other requests during a refresh, and goes on from what they changed", async () => {
  const lessons = [];
  for (let nights = 0; nights < 6; nights++) lessons.push(await app.propose(payingFor(nights)));
  await app.approve(...lessons);
  await app.admin("POST /v1/schedules/tick", {});
  app.ahead = 1000 * 86_400_000;
  // Every step seems slow, so each lesson gets a transaction of its own.
  let clock = performance.now();
  const now = vi.spyOn(performance, "now").mockImplementation(() => {
    clock += 25;
    return clock;
  });
  onTestFinished(() => now.mockRestore());

  const ticking = app.admin("POST /v1/schedules/tick", {});
  while ((await app.recall({ ...FACTS, nights: 0 })).lessons.length > 0) await setImmediate();
  // The first lesson has gone stale, and the last has not been reached.
  expect((await app.recall({ ...FACTS, nights: 5 })).lessons).toHaveLength(1);
  const { id, version } = lessons[5];
  await app.admin("POST /v1/lessons/{id}/versions/{version}/withdraw", { id, version, why: "wrong", as: "Rita" });
  await ticking;
  expect((await app.lessons()).map(({ status }) => status)).toEqual([...times(5, () => "stale"), "retired"]);
});

it("recalls with a new key and a new lesson while a backup holds the database", async () => {
  await app.send(decided("pay"));
  await app.approve(await app.propose(payingFor(5)));
  const { key } = await app.admin("POST /v1/keys", { role: "agent" });
  let recalled;
  const out = new Writable({
    async write(_chunk, _encoding, done) {
      recalled ??= await app.withKey(key)("POST /v1/recall", { kind: "expense", facts: FACTS });
      done();
    },
  });
  await backUp(app.store, out);
  expect(recalled.lessons).toHaveLength(1);
});
