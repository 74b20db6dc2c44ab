// What a made-up company does with Overrule in a month, so that every table has rows and a lesson has each status.
import { trainNext } from "../trainer.mjs";
import { tellOfAgent } from "./agent-story.mjs";

const DAY_MS = 86_400_000;
const as = "Rita Reviewer";

const CATEGORIES = ["hotel", "flight", "taxi", "meal", "rail", "fuel", "books", "course", "gift", "parts", "phone"];
const EXPENSE = {
  format: 1,
  name: "expense",
  facts: [
    { name: "category", type: "choice", choices: CATEGORIES },
    { name: "total", type: "number", currency: "EUR" },
    { name: "nights", type: "integer" },
    { name: "hasReceipt", type: "boolean" },
    { name: "vendor", type: "choice", open: true, key: true },
    { name: "note", type: "text" },
  ],
  decisions: ["pay", "refuse", "query"],
  parameters: [{ name: "paid", type: "number" }],
  steps: [{ name: "ledger", description: "check the ledger" }],
  limits: [{ never: "query", when: [{ fact: "total", op: "above", value: 50_000 }] }],
  policy: "Pay what was agreed beforehand.",
};
const TICKET = {
  format: 1,
  name: "ticket",
  facts: [{ name: "isUrgent", type: "boolean", judged: { question: "Is it urgent?" } }],
  decisions: ["send", "escalate"],
  parameters: [{ name: "reply", type: "text" }],
  editable: "reply",
};
const AGENT_RUNS = {
  agent: "agent.test",
  lessonsIn: "context",
  cases: 6,
  obeyed: { with: 6, without: 0 },
  right: { with: 5, without: 1 },
  near: { cases: 3, answered: 3, spilled: 0 },
  failed: 0,
  thresholds: { minObeyed: 0.9, maxSpilled: 0.2, maxFailed: 0.1 },
};
const BASE_MODEL = "example/small-model";
const WORDING = { title: "Pay for hotels", symptom: "Hotels are refused.", rootCause: "The policy omits them." };

const V = "/v1/lessons/{id}/versions/{version}";
const times = (count, make) => Array.from({ length: count }, (_, n) => make(n));
const factsOf = (category, more) => ({ category, total: 120.5, nights: 2, hasReceipt: true, ...more });
const within = (category, decision = "pay") => ({
  trigger: [{ fact: "category", op: "in", value: [category] }],
  action: { decision },
});

function decided(category, n, decision = "pay", rest = {}) {
  const id = `${category}-${n}`;
  return {
    id,
    kind: "expense",
    caseId: `claim-${id}`,
    subject: `employee-${id}`,
    actor: `clerk-${n % 3}`,
    actorName: ["Zoë Ng", "Łukasz", "明美"][n % 3],
    facts: factsOf(category),
    proposed: { decision: "refuse" },
    decided: { decision },
    reason: decision === "refuse" ? undefined : `this category is ${category}`,
    ...rest,
  };
}

/** Tells it to `host` (see host.mjs), and gives what questions.mjs and the test need to know of it. */
export async function tell(host) {
  const admin = host.clientOf({ tenant: "default" });
  const send = (...traces) => admin("POST /v1/traces", { traces: traces.flat() });
  const propose = async (lesson, rest) =>
    (await admin("POST /v1/lessons", { kind: "expense", lesson, ...rest })).lesson;
  const approve = async (lesson) =>
    (await admin("POST /v1/lessons/approve", { lessons: [lesson], lawful: true, acceptThin: true, as })).lessons[0];
  async function learned(category, lesson, rest) {
    await send(times(3, (n) => decided(category, n)));
    return propose({ ...within(category), ...lesson }, rest);
  }

  await admin("POST /v1/kinds", { spec: EXPENSE });
  await approve(await learned("flight"));
  host.pass(31 * DAY_MS);
  await admin("POST /v1/kinds", { spec: { ...EXPENSE, facts: [...EXPENSE.facts, { name: "spentOn", type: "date" }] } });
  await admin("POST /v1/kinds", { spec: TICKET });

  const first = await approve(await learned("hotel"));
  const exceptions = [[{ fact: "hasReceipt", op: "is", value: false }]];
  const hotels = await approve(
    await propose({ ...within("hotel"), exceptions }, { revises: first.id, as, wording: WORDING }),
  );
  await admin(`POST ${V}/holdout`, { ...hotels, share: 0.5, as });
  await admin(`POST ${V}/agent-replay`, { ...hotels, runs: AGENT_RUNS });
  const given = [{ id: hotels.id, version: hotels.version }];
  await send(
    decided("hotel", 3, "pay", { proposed: { decision: "pay" }, reason: undefined, recalled: given }),
    decided("hotel", 4, "pay", { recalled: [], holdout: given }),
  );
  await approve(await learned("taxi", { level: "gate", steps: ["ledger"] }, { as }));
  await admin(`POST ${V}/reject`, { ...(await learned("meal")), as, why: "too_broad" });
  await admin(`POST ${V}/forget`, await approve(await learned("rail")));
  await approve(await learned("books", { scope: { type: "person", id: "clerk-0" } }, { as }));
  await learned("course");

  const adapter = await admin("POST /v1/adapters", { lessons: [hotels.id], baseModel: BASE_MODEL, examples: 8, as });
  await trainNext(admin);
  await admin("POST /v1/adapters/{id}/approve", { id: adapter.id, as });

  const vendors = ["Acme", "Bolt & Söhne", "Cogs"];
  await send(times(9, (n) => decided("parts", n, "pay", { facts: factsOf("parts", { vendor: vendors[n % 3] }) })));
  const rows = vendors.map((value) => ({ value, decision: "pay" }));
  const table = await propose({ trigger: [], action: { decision: null }, table: { key: "vendor", rows } });
  await approve(await admin(`POST ${V}/table/strike`, { id: table.id, version: 1, values: ["Cogs"], as }));

  const reply = (text) => ({ decision: "send", reply: `Thank you for writing. ${text} Kind regards.` });
  const texts = { proposed: reply("We guarantee a fix."), decided: reply("We are working on a fix.") };
  await send({ id: "ticket-1", kind: "ticket", facts: { isUrgent: true }, ...texts });
  const guidance = { trigger: [], action: { decision: null }, guidance: { avoid: "we guarantee" } };
  await approve(await propose(guidance, { kind: "ticket", as }));

  const clerk = { person: "clerk-0", name: "Zoë Ng", teams: ["fleet"], roles: ["capture"] };
  const browser = host.clientOf({ session: clerk });
  await browser("POST /v1/consent", { granted: true });
  const { id, kind, caseId, facts, proposed } = decided("fuel", 0);
  await send({
    id,
    kind,
    caseId,
    facts,
    proposed,
    rationale: "Over the limit.",
    checked: { outcome: "clear", objections: [] },
  });
  const answer = { decided: { decision: "pay", paid: 99.99 }, reason: 'a "van",\n\\N 🚚', missedSteps: ["ledger"] };
  const steps = [{ id: "step-1", by: "person", type: "step", name: "ledger" }];
  await browser("POST /v1/traces", { traces: [{ id: "from-the-page", kind, caseId, steps, revision: 2, ...answer }] });
  const capped = { decision: "pay", paid: { share: 0.9, of: "total" } };
  await propose({ ...within("fuel"), action: capped, scope: { type: "team", id: "fleet" } }, { as });
  await browser(`POST ${V}/forget`, hotels);

  await send(times(24, (n) => decided("gift", n, n % 3 === 0 ? "pay" : "refuse", { reason: undefined })));
  const preference = await admin("POST /v1/preferences", { kind, actor: clerk.person, habit: within("gift") });
  await browser("POST /v1/me/preferences/{id}/confirm", { id: preference.id, version: 1 });

  const erased = [decided("meal", 10), decided("meal", 11, "pay", { actor: "leaver" })];
  await send(
    erased,
    decided("meal", 12, "pay", { oneOff: true, facts: factsOf("meal", { spentOn: "2020-02-29", note: "Lunch" }) }),
    decided("meal", 13),
    { id: "undecided", kind, caseId: "claim-open", facts, proposed },
  );
  await admin("POST /v1/corrections/not-evidence", { kind, id: "meal-13", why: "mistake", as });
  await admin("POST /v1/people/erase", { part: "subject", id: erased[0].subject, as });
  await admin("POST /v1/people/erase", { part: "actor", id: "leaver", as });

  const agent = await tellOfAgent(host);

  const north = host.clientOf({ tenant: "north" });
  await north("POST /v1/kinds", { spec: EXPENSE });
  await north("POST /v1/traces", { traces: [decided("hotel", 0, "refuse")] });
  await north("POST /v1/kill-switch", { on: true, why: "incident", as });

  const keyOf = (role, rest) => admin("POST /v1/keys", { role, ...rest });
  const keys = [
    await keyOf("agent"),
    await keyOf("reviewer", { person: "rita", qualified: [kind] }),
    await keyOf("agent"),
  ];
  await admin("POST /v1/keys/{id}/revoke", { id: keys[2].id });

  await admin("POST /v1/schedules", { name: "retention", cron: "15 2 * * *", timeZone: "Europe/Paris" });
  const reviewer = host.clientOf({ session: { person: "rita", roles: ["reviewer"] } });
  await reviewer("POST /v1/nudges", { channel: "pigeon", address: "Rita's loft" });
  await reviewer("POST /v1/nudges", { code: host.sent[0].notes[0].split(" ").at(-1) });
  host.pass(3_600_000);
  await host.distill();
  await admin("POST /v1/flags", { kind, flags: [{ type: "ambiguous", count: 1, traceIds: ["meal-0"] }] });

  // No distiller has seen these, so their job waits.
  await send(times(12, (n) => decided("phone", n, "query")));
  const caseOf = (category, more) => ({ kind, facts: factsOf(category, { vendor: "Other", ...more }) });
  return {
    clerk,
    agent,
    adapter: { id: adapter.id, baseModel: BASE_MODEL },
    keys: keys.map(({ key }) => key),
    erased,
    words: { wording: Object.values(WORDING), guidance: ["we guarantee"] },
    cases: [
      ...CATEGORIES.map((category) => caseOf(category)),
      ...vendors.map((vendor) => caseOf("parts", { vendor })),
      ...["hotel", "books", "gift"].map((category) => ({ ...caseOf(category), person: clerk.person })),
      ...times(8, (n) => ({ ...caseOf("hotel"), caseId: `claim-new-${n}` })),
      caseOf("hotel", { hasReceipt: undefined }),
      { ...caseOf("hotel"), baseModel: BASE_MODEL },
    ],
    link: host.sent.at(-1).stopUrl,
    toLearn: decided("phone", 12, "query"),
  };
}
