import { expect, it } from "vitest";
import { useDatabase } from "../../../test/databases.ts";
import { expense, FACTS, LONG_TRIPS } from "../../../test/expense.ts";
import { useRuntime } from "../../../test/runtime.ts";
import { connectOverrule } from "./connect.ts";

const app = useRuntime(useDatabase(), [expense]);
const claim = { id: "a", ...FACTS };
const proposed = { decision: "pay", paid: 900 };

function connect() {
  const errors = [];
  const caller = { tenant: app.tenant, roles: ["capture", "agent"], server: true };
  const fetch = (url, init) => app.handler(new Request(url, init), caller);
  const onError = ({ message }) => errors.push(message);
  return { errors, ...connectOverrule({ url: "http://host.test", key: "key", fetch, onError }) };
}

it.each([
  { proposed, decided: { decision: "pay", amount: 400 } },
  { proposed, decided: { ...proposed, amount: "$400" } },
  { decided: { decision: "pay", amount: 400 } },
])("stores no acceptance for %j", async (sides) => {
  await expect(connect().record(expense, { case: claim, ...sides })).rejects.toThrow(/"paid" may be under another key/);
  await expect(app.send({ id: "x", kind: "expense", ...sides })).rejects.toThrow(/paid.*under another key/);
  expect(await app.traces()).toEqual([]);
});

it("stores an acceptance that repeats other values, and a correction with a report of what it lost", async () => {
  const { record, errors } = connect();
  await record(expense, {
    case: claim,
    proposed: { ...proposed, line: 3 },
    decided: { ...proposed, ...claim, line: 3 },
  });
  expect(errors).toEqual([]);
  await record(expense, { case: claim, proposed: { decision: "refuse" }, decided: { decision: "pay", amount: 400 } });
  expect([(await app.traces()).length, errors]).toEqual([2, [expect.stringContaining("under another key")]]);
});

it("warns in the preflight of what a correction over HTTP has lost", async () => {
  await app.send({
    id: "x",
    kind: "expense",
    proposed: { decision: "refuse" },
    decided: { decision: "pay", amount: 4 },
  });
  const { warnings } = await app.admin("GET /v1/preflight", {});
  expect(warnings.map(({ label }) => label)).toContain('Unreadable "paid" in expense');
});

it("reports a required fact that cases lack, once", async () => {
  const { recall, record, errors } = connect();
  const { total, ...rest } = claim;
  await record(expense, { case: { id: "a" }, decided: proposed });
  expect(errors).toEqual([]);
  for (const id of ["b", "c"]) await recall(expense, { case: { ...rest, id, amount: total } });
  await record(expense, { case: rest, proposed });
  expect(errors).toEqual(['A "expense" case could not be read: "total" is missing.']);
});

it("refuses cases that have no id, since their halves would be joined", async () => {
  await expect(connect().record(expense, { case: FACTS, proposed })).rejects.toThrow("needs an `id`");
});

it("lets no proposal past a cap by the way that it is given", async () => {
  const lesson = { ...LONG_TRIPS, action: { decision: null, paid: { atMost: 100 } }, level: "gate" };
  const made = await app.admin("POST /v1/lessons", { kind: "expense", lesson, as: "rita" });
  await app.admin("POST /v1/lessons/approve", { lessons: [made.lesson], acceptThin: true, lawful: true, as: "rita" });
  const outcome = async (intent) =>
    (await connect().check(expense, { case: { ...claim, id: 77 }, store: false, ...intent })).outcome;
  expect(await outcome({ proposed: { decision: "pay", amount: 900 } })).toBe("stopped");
  expect(await outcome({ proposed: JSON.stringify(proposed), tool: expense.tool })).toBe("stopped");
  expect(await outcome({ tool: expense.tool })).toBe("stopped");
  expect(await outcome({ proposed: { decision: "refuse", claim: 77 } })).toBe("clear");
});
