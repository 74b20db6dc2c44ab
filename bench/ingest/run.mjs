// Ingest over HTTP, with redaction, beside plain inserts of the same rows into the same Postgres.
import { strictEqual } from "node:assert";
import { captured, inBatches } from "../captured.mjs";
import { withDatabase, withRuntime } from "../on-postgres.mjs";
import { inTurns, report, timed } from "../report.mjs";

const [ROUNDS, TRACES, BATCH] = [9, 5000, 100];

await withDatabase(({ url, sql }) =>
  withRuntime(url, async ({ client }) => {
    await sql`create table plain (id text primary key, kind text, case_id text, actor text, facts jsonb, proposed jsonb,
      decided jsonb, reason text, steps jsonb, decided_at timestamptz)`;
    const rowOf = ({ caseId, decidedAt, reason = null, steps, ...rest }) => ({
      ...rest,
      reason,
      steps: sql.json(steps),
      case_id: caseId,
      decided_at: decidedAt,
    });

    const rate = (send) => {
      let seed = 0;
      return async () => {
        const batches = [...inBatches(captured(TRACES, ++seed), BATCH)];
        const { seconds } = await timed(async () => {
          for (const batch of batches) await send(batch);
        });
        return TRACES / seconds;
      };
    };
    const [own, plain] = await inTurns(
      ROUNDS,
      rate((traces) => client("POST /v1/traces", { traces })),
      rate((batch) => sql`insert into plain ${sql(batch.map(rowOf))}`),
    );

    const [{ stored, leaked }] =
      await sql`select count(*)::int as stored, count(*) filter (where reason like '%@%')::int as leaked from overrule.traces`;
    strictEqual(stored, ROUNDS * TRACES);
    strictEqual(leaked, 0);
    console.log(`Traces a second: ${own.toFixed(0)}; plain inserts ${plain.toFixed(0)}`);
    report(own / plain >= 0.25, `${(own / plain).toFixed(2)} of the rate of plain inserts (target 0.25)`);
  }),
);
