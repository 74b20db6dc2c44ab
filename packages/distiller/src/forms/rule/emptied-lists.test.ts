import { readCall } from "@overrule/events";
import { expect, it } from "vitest";
import { times } from "../../../../../test/expense.ts";
import { useDistiller } from "../../../../../test/learning.ts";
import { desk, lookedUp, refund, refundTrace, rental } from "../../../../../test/rentals.ts";

const app = useDistiller([desk]);

it.each([
  ["choices", "extras", ["insurance", "delivery"]],
  ["addresses, which are not stored", "cc", ["desk@example.com"]],
  ["objects", "credits", [{ type: "loyalty", points: 20 }]],
])("learns to empty a list of %s, and does not leave it out", async (_, name, items) => {
  const lessons = await app.learn(
    times(60, (n) => {
      const damaged = n % 3 === 0;
      const edit = { outcome: "edited", call: refund(rental(n), { [name]: [] }) };
      const review = { ...(damaged ? edit : { outcome: "accepted" }), actor: `staff-${n % 4}` };
      return refundTrace(n, { damaged }, review, { arguments: { [name]: items } });
    }),
  );
  expect(lessons).toMatchObject([
    {
      sentences: { title: expect.stringContaining(`Set ${name} to an empty list in refund_deposit when`) },
      replay: { verdict: "pass", fixed: 20, broken: 0 },
    },
  ]);
  expect(await app.flags()).toEqual([]);
  await app.approve(
    await app.propose({ trigger: lessons[0].trigger, action: lessons[0].action, level: "gate" }, "desk"),
  );

  async function checked(damaged, given) {
    const record = rental(99, { damaged });
    const { facts, proposed, callOf } = readCall(lookedUp(record), refund(record, given));
    const { outcome, advice } = await app.as("agent")("POST /v1/check", { kind: "desk", facts, proposed });
    return [outcome, callOf(advice.action).arguments[name]];
  }
  expect(await checked(true, { [name]: items })).toEqual(["stopped", []]);
  expect(await checked(true, { [name]: [] })).toEqual(["clear", []]);
  expect(await checked(true, {})).toEqual(["clear", undefined]);
  expect(await checked(false, { [name]: items })).toEqual(["clear", items]);
});
