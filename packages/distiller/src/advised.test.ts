import { draftSchema } from "@overrule/core";
import { expect, it } from "vitest";
import { decided, times } from "../../../test/expense.ts";
import { useDistiller } from "../../../test/learning.ts";

const app = useDistiller();
const history = (reason) => [...times(30, (n) => decided("refuse", { nights: n % 3 })), decided("pay", {}, { reason })];
const adviser = (answers) => ({
  read: async () => new Map(),
  suggest: async () => [],
  word: async () => undefined,
  ...answers,
});
const longTrips = (decision) =>
  draftSchema.parse({ trigger: [{ fact: "nights", op: "atLeast", value: 4 }], action: { decision } });

it("learns from a reason that only the model can map to a fact", async () => {
  app.restartDistiller(
    adviser({ read: async () => new Map([["gone all week", { facts: ["nights"], oneOff: false }]]) }),
  );
  expect(await app.learn(history("gone all week"))).toMatchObject([
    { trigger: [{ fact: "nights" }, { fact: "total" }], replay: { verdict: "thin" } },
  ]);
});

it("tells the model why a suggestion fails, and bounds the stakes of one that holds", async () => {
  const complaints = [];
  const suggest = async (_kind, _unexplained, _accepted, check) =>
    [longTrips("query"), longTrips("pay")].filter((draft) => complaints.push(check(draft)) && !check(draft));
  app.restartDistiller(adviser({ suggest }));
  expect(await app.learn(history("gone all week"))).toMatchObject([
    { sentences: { when: "nights is at least 4 and total is at most €1,500" } },
  ]);
  expect(complaints).toEqual([expect.stringContaining("fixes 0"), undefined]);
});

it("shows a model's words to the reviewer and not to the agent, unless they contradict the lesson or cite a trait", async () => {
  const wording = (title) => ({ title, symptom: "Long trips were refused.", rootCause: "The policy leaves them out." });
  const titles = ["Refuse to pay for long trips", "Pay elderly employees", "Pay for long trips"];
  app.restartDistiller(
    adviser({ word: async (_kind, _lesson, _reasons, check) => titles.map(wording).find((words) => !check(words)) }),
  );
  const [lesson] = await app.learn(history("five nights away"));
  expect(lesson.sentences).toMatchObject(wording("Pay for long trips"));
  await app.approve(lesson);
  expect(JSON.stringify(await app.recall({ nights: 5, total: 900 }))).not.toContain("long trips");
});

it("shows the model no free-text fact, no one-off, and no reason that cites a protected trait", async () => {
  const seen = [];
  const note = (...args) => seen.push(JSON.stringify(args));
  app.restartDistiller(
    adviser({ read: async (...args) => note(args) && new Map(), suggest: async (...args) => note(args) && [] }),
  );
  await app.learn(
    history("gone all week"),
    decided("pay", { note: "secret" }, { reason: "she is pregnant" }),
    decided("pay", {}, { reason: "a birthday", oneOff: true }),
    decided("query", { note: "secret" }, { reason: "hmm" }),
  );
  expect(seen).toHaveLength(2);
  expect(seen.join()).not.toMatch(/secret|pregnant|birthday|"note"/);
});
