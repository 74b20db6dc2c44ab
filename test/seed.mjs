// A tenant with one of everything, and a valid input for every route. The test of every route and the fuzzer share it.
import { answersTo, BASE, trainNext, upload } from "./trainer.mjs";

const SPEC = {
  format: 1,
  name: "expense",
  facts: [
    { name: "nights", type: "integer" },
    { name: "hasReceipt", type: "boolean" },
    { name: "vendor", type: "choice", open: true, key: true },
    { name: "note", type: "text" },
  ],
  decisions: ["pay", "refuse"],
};

const AGENT_RUNS = {
  agent: "agent.test",
  lessonsIn: "context",
  cases: 6,
  obeyed: { with: 6, without: 0 },
  right: { with: 6, without: 0 },
  near: { cases: 3, answered: 3, spilled: 0 },
  failed: 0,
  thresholds: { minObeyed: 0.9, maxSpilled: 0.2, maxFailed: 0.1 },
};

const TWO_SAMPLE_WAV = "UklGRigAAABXQVZFZm10IBAAAAABAAEAgD4AAAB9AAACABAAZGF0YQQAAAAAAAAA";

const paying = (fact, op, value) => ({ trigger: [{ fact, op, value }], action: { decision: "pay" } });

/** Marks what has no text of the tenant's own, such as a flag. */
export const figureOf = (mark) => Number.parseInt(mark, 36) % 2 ** 31;

/** An adapter that is approved, one that waits for review, and one whose files are uploaded. Returns their inputs. */
async function seedAdapters(admin, lesson, baseModel, as) {
  const request = { lessons: [lesson], baseModel, examples: 8 };
  const [approved, proposed] = [await admin("POST /v1/adapters", request), await admin("POST /v1/adapters", request)];
  await admin("POST /v1/adapters", request);
  await trainNext(admin);
  await trainNext(admin);
  await admin("POST /v1/adapters/{id}/approve", { id: approved.id, as });
  const { job } = await admin("POST /v1/training/lease", {});
  await upload(admin, job);
  const file = { name: "adapter.gguf", part: 0, data: "R0dVRg==" };
  return [
    [/\/adapters/, { ...request, id: proposed.id }],
    [/\/adapter-files/, { ...file, id: approved.id, baseModel }],
    [/\/training/, { ...file, id: job.id, attempt: job.attempt, progress: 0.5, base: BASE, answers: answersTo(job) }],
  ];
}

/** Fills the tenant of `admin`. `mark` is a lower-case word, which all of the tenant's own text and ids hold. */
export async function seed(admin, mark, { withAdapters = true } = {}) {
  const kind = SPEC.name;
  const spec = { ...SPEC, policy: `The policy of ${mark}.` };
  const traces = Array.from({ length: 12 }, (_, n) => ({
    id: `${mark}-trace-${n}`,
    kind,
    caseId: `${mark}-case-${n}`,
    subject: `${mark}-subject-${n}`,
    actor: `${mark}-actor-${n % 3}`,
    facts: { nights: n < 6 ? 5 : 1, hasReceipt: n >= 6 && n < 10, vendor: `${mark}-vendor-${n >> 1}`, note: mark },
    proposed: { decision: "refuse" },
    decided: { decision: "pay" },
    reason: `agreed with ${mark}`,
  }));
  const [trace] = traces;
  const propose = async (lesson) => (await admin("POST /v1/lessons", { kind, lesson })).lesson;
  const as = `${mark}-reviewer`;

  await admin("POST /v1/kinds", { spec });
  // The person whom the tests sign in as pays for day trips, which two others refuse.
  const dayTrips = Array.from({ length: 24 }, (_, n) => ({
    id: `${mark}-day-${n}`,
    kind,
    actor: n % 3 === 0 ? "visitor" : `${mark}-colleague-${n % 3}`,
    facts: { nights: 0, hasReceipt: false },
    proposed: { decision: "refuse" },
    decided: { decision: n % 3 === 0 ? "pay" : "refuse" },
  }));
  await admin("POST /v1/traces", { traces: [...dayTrips, ...traces] });
  const { job } = await admin("POST /v1/jobs/lease", {});
  const active = await propose(paying("nights", "atLeast", 4));
  await admin("POST /v1/lessons/approve", { lessons: [active], lawful: true, acceptThin: true, as });
  const proposed = await propose(paying("hasReceipt", "is", true));
  const rows = [3, 4, 5].map((n) => ({ value: `${mark}-vendor-${n}`, decision: "pay" }));
  const table = await propose({ trigger: [], action: { decision: null }, table: { key: "vendor", rows } });
  const flags = [{ type: "ambiguous", count: figureOf(mark), traceIds: [traces.at(-1).id] }];
  await admin("POST /v1/flags", { kind, flags });
  const [flag] = (await admin("GET /v1/flags", {})).flags;
  const habit = paying("nights", "atMost", 0);
  const preference = await admin("POST /v1/preferences", { kind, actor: "visitor", habit });
  const key = await admin("POST /v1/keys", { role: "reviewer", person: `${mark}-holder` });
  const agent = {
    format: 1,
    name: "desk",
    agent: { acting: [], tools: [] },
    facts: [],
    decisions: [],
    openDecisions: true,
  };
  await admin("POST /v1/kinds", { spec: agent });
  const call = {
    id: `${mark}-call`,
    kind: agent.name,
    facts: { [mark]: 1, deposit: 50 },
    proposed: { decision: "refund" },
  };
  await admin("POST /v1/traces", { traces: [call] });
  const [schedule] = (await admin("GET /v1/schedules", {})).schedules;

  const ref = ({ id, version }) => ({ id, version });
  /** Values by the name of a field. A later entry whose pattern fits the route wins. */
  const values = [
    [/./, { kind, spec, facts: trace.facts, caseId: trace.caseId, actor: trace.actor, as, flags, on: true }],
    [/./, { traces: [{ ...trace, revision: 1, reason: "changed" }], ids: [trace.id], id: trace.id }],
    [/\/lessons/, { ...ref(active), lesson: paying("nights", "atLeast", 5), share: 0.1 }],
    [/\/lesson-files/, { kinds: [spec], dryRun: true }],
    [/\/agent-replay/, { ...ref(active), runs: AGENT_RUNS }],
    [/\/reject/, ref(proposed)],
    [/\/approve/, { lessons: [{ ...ref(proposed), replay: proposed.replay }], acceptThin: true }],
    [/\/table/, { ...ref(table), value: rows[0].value, values: [rows[0].value] }],
    // Where a distiller runs, it may have taken the job and settled the flag.
    [/\/flags/, { id: flag?.id ?? "settled" }],
    [/\/jobs/, { id: job?.id ?? crypto.randomUUID(), attempt: job?.attempt ?? 1 }],
    [/\/people/, { id: traces[2].actor, search: trace.actor }],
    [/\/preferences/, { id: preference.id, version: 1, habit }],
    [/\/backfill/, { cases: [{ id: trace.caseId, facts: { note: "later" } }] }],
    [/\/check/, { proposed: trace.proposed }],
    [/\/receipts/, { receipts: [{ call: "lookup", result: "found" }] }],
    [/\/reviews/, { agent: agent.name, outcome: "unproposed", call: { name: "refund", arguments: { amount: 5 } } }],
    [/\/instructions/, { text: "Never promise a date", actor: undefined }],
    [/\/transcriptions/, { audio: [TWO_SAMPLE_WAV] }],
    [/\/calls/, { agent: agent.name, outcome: "ran", call: { id: "c", name: "refund", arguments: { amount: 5 } } }],
    [/\/fields/, { kind: agent.name, name: "deposit" }],
    [/\/keys/, { id: key.id }],
    [/\/schedules/, { name: schedule?.name, cron: "0 4 * * *", when: "weekdays at 9" }],
    ...(withAdapters ? await seedAdapters(admin, active.id, `${mark}/model`, as) : []),
  ];

  /** The input of a route, from its JSON Schema: every field that the seed knows, and the other required ones. */
  return function inputFor(route, { properties = {}, required = [] }) {
    const known = Object.assign({}, ...values.filter(([pattern]) => pattern.test(route)).map(([, value]) => value));
    const input = {};
    for (const [name, schema] of Object.entries(properties)) {
      const value = known[name] ?? (required.includes(name) ? plainest(schema) : undefined);
      if (value !== undefined) input[name] = value;
      else if (required.includes(name)) throw new Error(`${route} needs "${name}". Give it a value in test/seed.mjs.`);
    }
    return input;
  };
}

function plainest(schema) {
  if (schema.anyOf) return plainest(schema.anyOf[0]);
  if (schema.type === "boolean") return schema.const ?? true;
  return schema.const ?? schema.enum?.[0];
}
