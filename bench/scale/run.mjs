// What the console and the agent ask for, at 1,000,000 traces beside 100,000, and the runtime's memory at that size.
import { fill } from "../captured.mjs";
import { withDatabase, withRuntime } from "../on-postgres.mjs";
import { inTurns, report, timed } from "../report.mjs";
import { kind, traces } from "../workflow.mjs";

const SMALL = 100_000;
const [{ facts }] = traces(1, 5);
const LESSON = { trigger: [{ fact: "category", op: "in", value: ["category3"] }], action: { decision: "deny" } };
const ASKED = {
  "the lessons": ["GET /v1/lessons", {}],
  "the corrections": ["GET /v1/corrections", {}],
  "one person's corrections": ["GET /v1/corrections", { actor: "clerk-7" }],
  "a lesson's corrections": ["GET /v1/corrections", { lesson: "L1" }],
  "open corrections": ["GET /v1/corrections", { status: "open" }],
  "a search for common words": ["GET /v1/corrections", { search: "loyal customers" }],
  "a search for a rare word": ["GET /v1/corrections", { search: "123456" }],
  "common words in one person's corrections": ["GET /v1/corrections", { actor: "clerk-5", search: "loyal customers" }],
  "the same, of one who never writes them": ["GET /v1/corrections", { actor: "clerk-7", search: "loyal customers" }],
  "common words in a lesson's corrections": ["GET /v1/corrections", { lesson: "L1", search: "loyal customers" }],
  "the results": ["GET /v1/results", {}],
  "the audit log": ["GET /v1/audit", {}],
  recall: ["POST /v1/recall", { kind: kind.name, facts }],
};

/** Copies the ingested traces in the database, each copy a year older, since ingesting them all would take far longer. */
async function multiply(sql, copies) {
  const columns = await sql`select column_name as name from information_schema.columns
    where table_schema = 'overrule' and table_name = 'traces' and column_name not in ('seq', 'id', 'case_id', 'reason', 'decided_at')`;
  const same = sql.unsafe(columns.map(({ name }) => name).join());
  for (let copy = 1; copy <= copies; copy++) {
    await sql`insert into overrule.traces (${same}, id, case_id, reason, decided_at)
      select ${same}, gen_random_uuid(), case_id || '-' || ${copy}::int, reason || ' ' || ${copy}::int,
        decided_at - ${copy}::int * interval '1 year' from overrule.traces order by seq limit ${SMALL}`;
  }
}

/** A runtime with an active lesson, which has therefore read every trace for its replay. */
const withTraces = (count, work) =>
  withDatabase(async ({ url, sql }) => {
    await withRuntime(url, ({ client }) => fill(client, SMALL, 1));
    await multiply(sql, count / SMALL - 1);
    await sql`vacuum analyze`;
    return withRuntime(url, async (runtime) => {
      const { lesson } = await runtime.client("POST /v1/lessons", { kind: kind.name, lesson: LESSON });
      if (lesson.replay.decisions !== count) throw new Error(`The replay ran over ${lesson.replay.decisions} traces.`);
      await runtime.client("POST /v1/lessons/approve", { lessons: [lesson], lawful: true, as: "bench" });
      await sql`vacuum analyze`;
      return work(runtime);
    });
  });

await withTraces(SMALL, (small) =>
  withTraces(10 * SMALL, async (large) => {
    for (const [name, [route, input]] of Object.entries(ASKED)) {
      const milliseconds =
        ({ client }) =>
        async () =>
          (await timed(() => client(route, input))).seconds * 1000;
      const [few, many] = await inTurns(41, milliseconds(small), milliseconds(large));
      report(
        many / few <= 2,
        `${name}: ${few.toFixed(1)} ms, then ${many.toFixed(1)} ms, ${(many / few).toFixed(2)} times (target 2)`,
      );
    }
    const megabytes = await large.peakMegabytes();
    report(megabytes < 500, `the runtime's peak memory at 1,000,000 traces is ${megabytes.toFixed(0)} MB (target 500)`);
  }),
);
