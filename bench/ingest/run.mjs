// Ingest over HTTP, with redaction, beside plain inserts of the columns that were sent into the same Postgres.
import { strictEqual } from "node:assert";
import { captured, inBatches } from "../captured.mjs";
import { SERVERS, withDatabase } from "../on-postgres.mjs";
import { inTurns, report, timed } from "../report.mjs";

const [ROUNDS, TRACES, BATCH] = [15, 5000, 100];

async function measure(server, client, sql) {
  const SENT = [
    "tenant",
    "kind",
    "id",
    "case_id",
    "actor",
    "facts",
    "proposed",
    "decided",
    "reason",
    "steps",
    "decided_at",
  ];
  await sql`create table narrow as select ${sql(SENT)} from overrule.traces with no data`;
  await sql`alter table narrow add primary key (tenant, kind, id)`;

  async function rate(items, send) {
    const batches = [...inBatches(items, BATCH)];
    const { seconds } = await timed(async () => {
      for (const batch of batches) await send(batch);
    });
    return TRACES / seconds;
  }
  /** Inserts the rows that the last round of ingest stored, in one statement for each batch. */
  async function insertPlainly() {
    const stored = await sql`select ${sql(SENT)} from overrule.traces order by seq desc limit ${TRACES}`;
    const asValue = ([name, value]) => [name, Array.isArray(value) ? sql.json(value) : value];
    const rows = stored.map((row) => Object.fromEntries(Object.entries(row).map(asValue)));
    return rate(rows, (batch) => sql`insert into narrow ${sql(batch)}`);
  }
  let seed = 0;
  const [own, plain] = await inTurns(
    ROUNDS,
    () => rate(captured(TRACES, ++seed), (traces) => client("POST /v1/traces", { traces })),
    insertPlainly,
  );

  const [{ stored, leaked }] = await sql`select count(*)::int as stored,
      count(*) filter (where reason like '%@%')::int as leaked from overrule.traces`;
  strictEqual(stored, ROUNDS * TRACES);
  strictEqual(leaked, 0);
  console.log(`Traces a second, in ${server}: ${own.toFixed(0)}; plain inserts ${plain.toFixed(0)}`);
  report(own / plain >= 0.3, `${(own / plain).toFixed(2)} of the rate of plain inserts (target 0.3)`);
}

for (const [server, withServer] of Object.entries(SERVERS))
  await withDatabase(({ url, sql }) => withServer(url, ({ client }) => measure(server, client, sql)));
