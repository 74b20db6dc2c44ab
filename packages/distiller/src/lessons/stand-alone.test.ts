import { expect, it } from "vitest";
import { decided, expense, FACTS } from "../../../../test/expense.ts";
import { claims, useDistiller } from "../../../../test/learning.ts";

const app = useDistiller([expense]);

it("leaves a gate's cases to the gate, although people overrule it", async () => {
  await app.send(decided("refuse"));
  const gate = {
    trigger: [{ fact: "total", op: "above", value: 1200 }],
    action: { decision: "refuse" },
    level: "gate",
  };
  await app.approve(await app.propose(gate));
  const learned = await app.learn(claims(200, ({ nights }) => (nights >= 5 ? "pay" : "refuse")));
  const advice = learned.filter(({ level }) => level !== "gate");
  expect(advice).toMatchObject([{ action: { decision: "pay" }, overrides: [] }]);
  await app.approve(...advice);
  const decisionAt = async (total) => (await app.recall({ ...FACTS, total })).decision;
  expect([await decisionAt(900), await decisionAt(1300)]).toEqual(["pay", "refuse"]);
});
