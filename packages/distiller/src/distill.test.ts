import { beforeEach, expect, it } from "vitest";
import { newFolder } from "../../../test/databases.ts";
import { decided, FACTS, times } from "../../../test/expense.ts";
import { useRuntime } from "../../../test/runtime.ts";
import { distillWaiting } from "./service.ts";

const app = useRuntime(newFolder);
const distil = () => distillWaiting(app.as("distiller"), { onProposed() {} });

beforeEach(() =>
  app.send(
    times(30, (n) => decided("refuse", { total: 600 + 40 * n, nights: n % 3, grade: ["junior", "mid"][n % 2] })),
  ),
);

it("makes a narrow, thin lesson from one override with a general reason", async () => {
  await app.send(decided("pay", { total: 5000 }, { reason: "Senior employee, five nights away" }));
  await distil();
  const [lesson, ...others] = await app.lessons();
  expect(others).toEqual([]);
  expect(lesson.sentences.when).toBe("grade is senior or director, nights is at least 5, and total is at most €10,000");
  expect(lesson.replay).toMatchObject({ fixed: 1, broken: 0, verdict: "thin" });

  await app.approve(lesson);
  expect((await app.recall({ ...FACTS, total: 6000 })).decision).toBe("pay");
  expect((await app.recall({ ...FACTS, total: 500_000 })).decision).toBeNull();
});

it.each([
  { reason: "one-time goodwill for a senior employee" },
  { reason: "senior employee", oneOff: true },
  { reason: "as discussed" },
  {},
])("learns nothing from the single override %j", async (why) => {
  await app.send(decided("pay", {}, why));
  await distil();
  expect(await app.lessons()).toEqual([]);
});

it("does not propose a withdrawn lesson again on the same evidence", async () => {
  await app.send(decided("pay", {}, { reason: "five nights away" }));
  await distil();
  const [lesson] = await app.lessons();
  await app.approve(lesson);
  await app.admin("POST /v1/lessons/{id}/versions/{version}/withdraw", lesson);
  await distil();
  expect(await app.lessons()).toMatchObject([{ status: "retired" }]);
});
