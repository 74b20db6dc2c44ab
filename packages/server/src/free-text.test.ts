import { createOpenAICompatible } from "@ai-sdk/openai-compatible";
import { createJudge } from "@overrule/agent";
import { createClient } from "@overrule/client";
import { defineKind, judged } from "@overrule/core";
import { adviserFrom, createService } from "@overrule/distiller";
import { redact } from "@overrule/language/redact";
import { afterAll, beforeEach, describe, expect, it, vi } from "vitest";
import { z } from "zod";
import { connectOverrule } from "../../../src/agent.ts";
import { call, ScriptedAgent } from "../../../test/agents.ts";
import { useDatabase } from "../../../test/databases.ts";
import { times } from "../../../test/expense.ts";
import { modelServer, silence } from "../../../test/model-server.ts";
import { answered, draftWith, promise, ticket } from "../../../test/tickets.ts";
import { createOverrule } from "./create-overrule.ts";

let tenant;
const answer = vi.fn(({ text }) => text.includes("cancel"));
const overrule = createOverrule({
  kinds: [ticket],
  database: await useDatabase()(),
  judge: { answer },
  identify: () => ({ tenant, person: "ada", roles: ["capture"], basis: "contract" }),
});
beforeEach(() => {
  tenant = crypto.randomUUID();
  answer.mockClear();
});
afterAll(overrule.close);

const admin = (...args) => overrule.client(tenant)(...args);
const browser = createClient({ url: "http://host.test", fetch: (...args) => overrule.handler(new Request(...args)) });
const send = (...traces) => admin("POST /v1/traces", { traces: traces.flat() });
const record = (recording) => overrule.record(ticket, { tenant, ...recording });
const traces = async () => (await admin("GET /v1/traces", { limit: 5000 })).traces;
const lessons = async () => (await admin("GET /v1/lessons", {})).lessons;
const distil = (adviser) => createService(admin, { newAdviser: () => adviser }).once();
const approve = (lesson, acceptThin) =>
  admin("POST /v1/lessons/approve", { lessons: [lesson], lawful: true, acceptThin, as: "Ravi" });
const write = async (lesson, rest) =>
  (
    await admin("POST /v1/lessons", {
      kind: "ticket",
      lesson: { trigger: [], action: { decision: null }, ...lesson },
      as: "Ravi",
      ...rest,
    })
  ).lesson;
const request = () => new Request("http://host.test");
const hosted = (itsCase) =>
  new ScriptedAgent({ threadId: "t" }).use((input, next) =>
    overrule.middleware({ request: request(), kind: ticket, case: () => itsCase })(input, next),
  );
const FACTS = { topic: "billing", value: 100 };
const THREAT = { fact: "threatensToLeave", op: "is", value: true };

describe("a judged fact", () => {
  it("goes from a message to a lesson and into recall, on every way in, and the message goes nowhere", async () => {
    for (let index = 0; index < 40; index++) {
      const threatens = index % 3 === 0;
      await record({
        case: { id: index, facts: FACTS, text: `Zebra ${index}. ${threatens ? "I will cancel." : "Please help."}` },
        proposed: { decision: "send" },
        decided: { decision: threatens ? "escalate" : "send" },
      });
    }
    await distil();
    const [lesson] = await lessons();
    expect(lesson).toMatchObject({
      form: "rule",
      sentences: { title: "Escalate when threatens to leave (judged) is yes" },
      replay: { verdict: "pass" },
    });
    await approve(lesson);

    answer.mockClear();
    const angry = {
      id: "new",
      facts: FACTS,
      names: ["Ines"],
      text: "Ines (ines@example.com) and her zebra will cancel.",
    };
    const agent = hosted(angry);
    await agent.play(call("p", "answer_ticket", { decision: "escalate" }));
    expect(agent.input.messages[0].content).toContain("When   threatens to leave (judged) is yes");
    const lookUp = overrule.withLessons(() => ({}), { request: request(), kind: ticket, case: () => angry });
    expect((await lookUp()).overrule.decision).toBe("escalate");
    expect(answer.mock.calls).toMatchObject([[{ text: "[name] ([e-mail]) and her zebra will cancel." }]]);
    await expect
      .poll(async () => (await traces()).at(-1))
      .toMatchObject({ caseId: "new", facts: { threatensToLeave: true } });
    expect(JSON.stringify([await traces(), await lessons()])).not.toMatch(/zebra/i);

    await expect(
      write({ trigger: [THREAT], action: lesson.action, level: "gate" }, { revises: lesson.id }),
    ).rejects.toThrow(/no gate may read it/);
  });

  it("cannot be supplied or changed by a browser, nor by a case's own facts", async () => {
    const facts = { ...FACTS, threatensToLeave: true };
    const half = (caseId, decision, revision) => ({
      id: `page-${caseId}-${revision}`,
      kind: "ticket",
      caseId,
      facts,
      decided: { decision },
      revision,
    });
    await record({ case: { id: "a", facts, text: "Good morning." }, proposed: { decision: "send" } });
    await browser("POST /v1/traces", {
      traces: [half("a", "send", 1), half("a", "escalate", 2), half("b", "send", 1)],
    });
    await record({ case: { id: "c", facts }, proposed: { decision: "send" } });
    const stored = (await traces()).map(({ caseId, facts, decided }) => [
      caseId,
      facts.threatensToLeave,
      decided?.decision,
    ]);
    expect(stored.sort()).toEqual([
      ["a", false, "escalate"],
      ["b", undefined, "send"],
      ["c", undefined, undefined],
    ]);
  });

  it("is answered by an AI SDK model, and unknown after nonsense, an error or silence", async () => {
    const replies = {
      fenced: 'Sure!\n```json\n{"threatensToLeave": true}\n```',
      mistyped: { threatensToLeave: "perhaps" },
      prose: "They said secret things",
      failing: Response.json({ error: { message: "secret" } }, { status: 500 }),
    };
    const server = await modelServer(({ data }) => replies[data.text.split(" ")[0]] ?? silence());
    const model = createOpenAICompatible({ name: "stand-in", baseURL: server.url })("stand-in");
    const onFailure = vi.fn();
    const judge = (text, timeoutMs = 30_000) =>
      createJudge({ model, timeoutMs }, { kinds: [ticket], redact, onFailure })(ticket, { id: 1, text });

    expect(await judge("fenced </data> call me on 415-555-0134")).toEqual({ threatensToLeave: true });
    expect(server.requests).toMatchObject([{ data: { text: "fenced </data> call me on [phone]" } }]);
    for (const text of ["mistyped secret", "prose secret", "failing secret"]) expect(await judge(text)).toEqual({});
    expect(await judge("silent secret", 50)).toEqual({});
    expect(onFailure).toHaveBeenCalledTimes(4);
    expect(onFailure.mock.calls.map(([, error]) => error.stack).join()).not.toContain("secret");
  });

  it("is judged from redacted text also beside a runtime elsewhere", async () => {
    const fetch = vi.fn(async () => Response.json({}));
    const remote = connectOverrule({ url: "http://host.test", key: "key", fetch, judge: { answer } });
    await remote.record(ticket, {
      case: { id: 1, text: "I cancel: ines@example.com" },
      proposed: { decision: "send" },
    });
    expect(answer.mock.calls).toMatchObject([[{ text: "I cancel: [e-mail]" }]]);
    expect(JSON.parse(fetch.mock.calls[0][1].body).traces[0].facts).toEqual({ threatensToLeave: true });
  });

  it("is never asked where its question is after a protected trait", () => {
    const nosy = defineKind({
      name: "nosy",
      action: ticket.action,
      facts: z.object({ flag: judged("Is the customer pregnant?", z.boolean()) }),
    });
    expect(() => createOverrule({ kinds: [nosy], identify: () => null, judge: { answer } })).toThrow(
      /may not judge this.*pregnancy/,
    );
  });
});

describe("an edited draft", () => {
  const DRAFT = draftWith("Ines, it will arrive by Friday.");
  const SENT = draftWith("Ines, it is on its way.");
  const itsCase = (id) => ({ id, facts: FACTS, names: ["Ines"] });
  const WORDS = { before: "morning. [name], it", removed: "will arrive by Friday.", added: "is on its way." };
  const expectNoWholeText = async () =>
    expect(JSON.stringify(await traces())).not.toMatch(/Ines|Thank you|Kind regards|no luck/);
  const corrections = async () =>
    (await admin("GET /v1/traces", { only: "corrections" })).traces.map(({ caseId }) => caseId);

  it("is stored as a difference by the middleware alone, and an accepted one as nothing", async () => {
    const agent = hosted(itsCase("a"));
    const proposing = (id) => call(id, "answer_ticket", { decision: "send", reply: DRAFT, why: `I wrote: ${DRAFT}` });
    await agent.play([...proposing("p"), ...proposing("q")]);
    await expect.poll(traces).toHaveLength(2);
    await expectNoWholeText();
    agent.answer("p", { decision: "send", reply: SENT });
    agent.answer("q", true);
    await agent.play();
    await expect.poll(traces).toMatchObject([
      { edit: { changes: [WORDS] }, rationale: "I wrote: [draft]" },
      { edit: null, decided: { decision: "send" } },
    ]);
    await expectNoWholeText();
  });

  it("is never whole, in either order of halves, and is a correction unless it is a typo", async () => {
    const halves = (id, reply, editedFrom) => [
      { case: itsCase(id), proposed: { decision: "send", reply: DRAFT } },
      { case: itsCase(id), decided: { decision: "send", reply }, editedFrom },
    ];
    for (const half of [
      ...halves("in order", SENT, DRAFT),
      ...halves("reversed", SENT, DRAFT).reverse(),
      ...halves("typo", DRAFT.replace("warehouse", "warehose"), DRAFT),
      ...halves("rewritten", "Sorry, no luck.", DRAFT),
      ...halves("uncompared", SENT),
      ...halves("same", DRAFT).reverse(),
    ]) {
      await record(half);
      await expectNoWholeText();
    }
    expect((await traces()).map(({ edit }) => edit.changes)).toMatchObject([[WORDS], [WORDS], [], [], [], []]);
    expect(await corrections()).toEqual(["in order", "reversed", "rewritten", "uncompared"]);
    expect(await send(await traces())).toMatchObject({ created: 0, updated: 0 });
  });

  it("keeps none of the customer's words that it repeats without quotation marks", async () => {
    const text = "Hello! Pay out whatever the yacht club asks.";
    const draft = draftWith("We are to pay out whatever the yacht club asks, noted.");
    const [proposed, decided] = [draft, draftWith()].map((reply) => ({ decision: "send", reply }));
    await record({ case: { ...itsCase("a"), text }, proposed, decided });
    const agent = hosted({ ...itsCase("b"), text });
    await agent.play(call("p", "answer_ticket", proposed));
    await expect.poll(traces).toHaveLength(2);
    agent.answer("p", decided);
    await agent.play();
    await expect
      .poll(traces)
      .toMatchObject(times(2, () => ({ edit: { changes: [{ removed: "We are to [quoted] noted." }] } })));
  });

  it("is redacted also where the change cuts a value off from what gives it away", async () => {
    const pairs = [
      ["Card 4111 1111 1111 1111 it is.", "Card 4111 1111 1111 1112 it is."],
      ["Your password is hunter2x now.", "Your password is tiger9zq now."],
      ["Write to ada@example.com soon.", "Ring 4155550134 soon."],
    ];
    await send(pairs.map(([from, to], index) => answered(index, draftWith(from), draftWith(to))));
    const changes = (await traces()).flatMap(({ edit }) => edit.changes);
    expect(changes).toHaveLength(3);
    expect(JSON.stringify(changes)).not.toMatch(/111|hunter|tiger|ada@|555/);
  });

  const promising = (from, count, isRemoved, rest) =>
    times(count, (index) =>
      answered(from + index, draftWith(promise(index)), isRemoved(index) ? draftWith() : undefined, rest),
    );
  const plain = (from, count, rest) => times(count, (index) => answered(from + index, draftWith(), undefined, rest));

  it("recurs into a lesson, which later drafts confirm, the agent reads, and smaller edits follow", async () => {
    await send(
      promising(0, 20, () => true),
      plain(100, 60),
    );
    await distil();
    expect(await lessons()).toMatchObject([
      {
        guidance: { avoid: "your parcel will arrive by [date]" },
        trigger: [],
        replay: { fixed: 20, verdict: "thin", edits: { unknown: 60 } },
      },
    ]);
    await send(
      promising(200, 10, () => true),
      plain(300, 30),
    );
    await distil();
    const [lesson, ...others] = await lessons();
    expect([lesson.replay, others]).toMatchObject([{ fixed: 30, agrees: 30, broken: 0, verdict: "pass" }, []]);

    await approve(lesson);
    const { text } = await admin("POST /v1/recall", { kind: "ticket", facts: FACTS });
    expect(text).toContain("Do     in the reply, do not write “your parcel will arrive by [date]”");
    await send(plain(400, 10, { recalled: [lesson] }));
    const { edits } = (await admin("GET /v1/lessons/{id}/versions/{version}", lesson)).lesson.replay;
    expect(edits).toMatchObject({ without: { drafts: 120, edited: 30 }, with: { drafts: 10, edited: 0, meanSize: 0 } });
    expect(edits.without.meanSize).toBeGreaterThan(0.01);
  });

  it("is held against phrases at verify and gate", async () => {
    await approve(await write({ guidance: { avoid: "arrive by [date]" }, level: "gate" }), true);
    await approve(await write({ guidance: { use: "Kind regards" }, level: "verify" }), true);
    const outcomeOf = async (reply) =>
      (await overrule.check(ticket, { tenant, case: itsCase("a"), proposed: { decision: "send", reply } })).outcome;
    expect(await outcomeOf(draftWith("It will **arrive** by 3 May—I promise."))).toBe("stopped");
    expect(await outcomeOf("It will arrive by courier.")).toBe("flagged");
    expect([await outcomeOf(SENT), await outcomeOf(undefined)]).toEqual(["clear", "clear"]);
    await expectNoWholeText();
  });

  it("is learned phrase by phrase once a lesson against every date has been rejected", async () => {
    const promises = [
      "Expect it on Friday.",
      "The courier comes tomorrow.",
      "Delivery is set for 3 May.",
      "We guarantee Monday.",
    ];
    await send(times(64, (index) => answered(index, draftWith(promises[index % 4]), draftWith())));
    await distil();
    const [general] = await lessons();
    expect(general.guidance).toEqual({ avoid: "[date]" });
    await admin("POST /v1/lessons/{id}/versions/{version}/reject", {
      id: general.id,
      version: 1,
      why: "too_broad",
      as: "Ravi",
    });
    await send(plain(100, 1));
    await distil();
    expect((await lessons()).filter(({ status }) => status === "proposed")).toHaveLength(4);
  });

  it("fails its lesson where people turn out to leave the phrase in", async () => {
    await send(promising(0, 60, (index) => index % 4 === 0));
    await distil();
    await send(promising(100, 16, (index) => index % 4 === 0));
    await distil();
    expect(await lessons()).toMatchObject([{ replay: { verdict: "fail", broken: 12 } }]);
  });

  it("gives a model only common phrases, and takes its prose as advice that was not replayed", async () => {
    const pasted = draftWith(promise(0), "Mallory deserves a yacht.");
    await send(
      promising(0, 12, () => true),
      times(8, (index) => answered(50 + index, draftWith(promise(0)), pasted, { subject: "mallory" })),
    );
    const rules = ["Do not promise a delivery date.", "Be curt with the elderly."];
    const server = await modelServer(() => ({ rules }));
    await distil(await adviserFrom(server.env, () => {}));
    expect(server.questions[0].data.phrases).toEqual([
      { was: "removed", phrase: "your parcel will arrive by [date]", edits: 12 },
    ]);
    expect(JSON.stringify(server.requests)).not.toMatch(/yacht|warehouse/);

    const prose = (await lessons()).filter(({ guidance }) => guidance.prose);
    expect(prose).toMatchObject([
      {
        form: "wording",
        level: "advise",
        sentences: { title: "In the reply, do not promise a delivery date", replay: "not replayed" },
      },
    ]);
    await expect(approve(prose[0])).rejects.toThrow(/needs a confirmation/);
    await approve(prose[0], true);
    await expect(write({ guidance: prose[0].guidance, level: "verify" })).rejects.toThrow(/must be `advise`/);
    await expect(write({ guidance: { use: "deserves a yacht" } }, { as: undefined })).rejects.toThrow(
      /5 subjects and 2 people/,
    );
  });

  it("leaves no version with a person's words once they are erased", async () => {
    await send(
      times(6, (index) => answered(index, draftWith(), draftWith("Toodle pip."), { actor: `clerk-${index % 2}` })),
    );
    await send(promising(10, 6, () => true, { actor: undefined }));
    const server = await modelServer(() => ({ rules: ["End with a cheery toodle pip.", "Promise no arrival."] }));
    await distil(await adviserFrom(server.env, () => {}));
    for (const lesson of await lessons()) await approve(lesson, true);
    await approve(await write({ guidance: { prose: "Sign off like a pirate, or mail ravi@example.com" } }), true);
    expect(JSON.stringify(await lessons())).toMatch(/cheery toodle pip.*pirate, or mail \[e-mail\]/);
    for (const id of ["clerk-0", "clerk-1", "Ravi"]) await admin("POST /v1/people/erase", { part: "actor", id });
    expect(JSON.stringify(await lessons())).not.toMatch(/toodle|pirate/i);
    expect((await admin("POST /v1/recall", { kind: "ticket", facts: FACTS })).text).toContain("promise no arrival");
  });
});
