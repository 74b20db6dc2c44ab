import { randomUUID } from "node:crypto";
import { beforeEach, expect, it } from "vitest";
import { useDatabase } from "../../../../../test/databases.ts";
import { decided, times } from "../../../../../test/expense.ts";
import { modelServer } from "../../../../../test/model-server.ts";
import { useRuntime } from "../../../../../test/runtime.ts";
import { adviserFrom } from "../../model/index.ts";
import { createService } from "../../service.ts";

const app = useRuntime(useDatabase());
let service;
beforeEach(() => {
  service = createService(app.as("distiller"));
});

/** Each text is said in a conversation of its own, by one of three people in turn. */
let said = 0;
async function say(texts, rest = {}, using = service) {
  await app.send(
    texts.map((text) => ({
      id: randomUUID(),
      kind: "expense",
      actor: rest.actor ?? `person-${++said % 3}`,
      instruction: {
        text,
        request: "Tell them when the payment comes",
        conversation: rest.conversation ?? randomUUID(),
        taught: !!rest.taught,
      },
      decidedAt: new Date().toISOString(),
    })),
  );
  await using.once();
  return app.lessons();
}
const reject = ({ id, version }) =>
  app.admin("POST /v1/lessons/{id}/versions/{version}/reject", { id, version, as: "Reviewer" });

it("proposes the clearest wording once an instruction recurs, and then adds to that note", async () => {
  expect(
    await say(["you promised a payment date again", "stop promising payment dates"], { conversation: "one" }),
  ).toEqual([]);
  const [note] = await say(["no, never promise a payment date unless it is booked"]);
  expect(note).toMatchObject({
    note: {
      text: "never promise a payment date unless it is booked",
      whenNot: "it is booked",
      when: "the request is about: payment",
    },
    replay: { corrections: 3 },
  });
  await app.approve(note);
  // A new service, as after a restart.
  const after = await say(["Don't promise payment dates"], {}, createService(app.as("distiller")));
  expect(after).toMatchObject([{ id: note.id, version: 1, status: "active", replay: { corrections: 4 } }]);
});

it("proposes at once what is taught, and does not propose it again once it is declined", async () => {
  const [note] = await say(["Mileage is paid per kilometre"], { taught: true });
  await reject(note);
  const after = await say(["always pay mileage per kilometre", "mileage must be paid per kilometre"], { taught: true });
  expect(after).toMatchObject([{ id: note.id, status: "rejected", evidence: times(3, () => expect.any(String)) }]);
});

it("learns nothing from one-offs, protected traits or complaints that name nothing", async () => {
  const lessons = await say([
    ...times(2, () => "just this once, don't ask for the receipt"),
    ...times(2, () => "for this claim only, never mind the limit, and don't ask for approval"),
    ...times(2, () => "always query claims from pregnant employees"),
    ...times(2, () => "always refuse hotel upgrades if the employee is over 60"),
    ...times(3, () => "no, that's wrong"),
    ...times(3, () => "use the form from last week"),
  ]);
  expect(lessons).toEqual([]);
  expect((await app.admin("GET /v1/flags", {})).flags).toContainEqual(
    expect.objectContaining({ cause: "protected_trait" }),
  );
});

it("offers another person's wording when a note's author is erased", async () => {
  await say(["Always quote amounts in euros"], { actor: "ann" });
  await say(["you forgot to quote amounts in euros"], { actor: "bo" });
  const [note] = await say(["amounts in euros, not pounds"], { actor: "cy" });
  await app.approve(note);
  await app.admin("POST /v1/people/erase", { part: "actor", id: "ann" });
  await service.once();
  expect(await app.lessons("proposed")).toMatchObject([
    { id: note.id, note: { text: "amounts in euros, not pounds" } },
  ]);
});

it("proposes the rule that an instruction states, and replays it on the history", async () => {
  const paid = (total) => decided("pay", { total, hasReceipt: false }, { proposed: { decision: "pay" } });
  await app.send(times(5, (at) => paid(600 + at)));
  const lessons = await say(["never pay over 500 without a receipt", "Don't pay over 500 with no receipt"]);
  expect(lessons.find(({ form }) => form === "rule")).toMatchObject({
    trigger: [
      { fact: "total", op: "above", value: 500 },
      { fact: "hasReceipt", op: "is", value: false },
    ],
    avoid: { decisions: ["pay"] },
    replay: { verdict: "fail", broken: 5 },
  });
  expect(await say(["never pay more than 500 without a receipt"])).toHaveLength(lessons.length);
});

it("has a language model merge and reword notes, and refuses a wording that invents a figure", async () => {
  const model = await modelServer(({ data, faults }) => {
    if (data.pairs) return { same: data.pairs.length === 4 ? [false, true, false, true] : data.pairs.map(() => true) };
    return {
      text: faults ? "Do not commit to a payment date." : "Say 14 days.",
      when: "they ask about payment",
      whenNot: "",
    };
  });
  const advised = createService(app.as("distiller"), { newAdviser: () => adviserFrom(model.env, () => {}) });
  const texts = [
    "never promise a firm payment date to claimants",
    "don't commit us on when any payment reaches their bank account",
  ];
  expect(await say(texts, {}, advised)).toMatchObject([
    { note: { text: "Do not commit to a payment date.", when: "they ask about payment" }, replay: { corrections: 2 } },
  ]);
});

it("gives a taught instruction a note of its own, unless it is a plain paraphrase", async () => {
  await say(["Never promise a date when you draft a reply", "Don't promise dates when you draft a reply"]);
  await say(["Never apologize when you draft a reply"], { taught: true });
  const notes = await say(["Do not promise a date when you draft a reply"], { taught: true });
  expect(notes.map(({ replay }) => replay.recurrence.conversations).sort()).toEqual([1, 3]);
});

it("has a language model answer a past request with and without a note, and judge the two blind", async () => {
  const model = await modelServer(({ task, data }) => {
    if (task === "answer") return { reply: data.note ? "It is on its way." : "It comes on Friday." };
    if (task === "judge") return { better: data.first.includes("Friday") ? "second" : "first" };
    return { text: "Never promise a payment date.", when: "they ask about payment", whenNot: "" };
  });
  const advised = createService(app.as("distiller"), { newAdviser: () => adviserFrom(model.env, () => {}) });
  const [note] = await say(["never promise a payment date"], { taught: true }, advised);
  expect(note.comparisons).toMatchObject([
    { without: "It comes on Friday.", with: "It is on its way.", judged: "better" },
  ]);
  const asked = model.questions.filter(({ task }) => task === "answer" || task === "judge");
  expect(asked.map(({ data }) => "note" in data)).toEqual([false, true, false]);
  expect(asked[0].raw).not.toContain("promise");
});
