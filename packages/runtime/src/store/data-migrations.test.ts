import { migrations } from "@overrule/db";
import { sql } from "drizzle-orm";
import { expect, it, onTestFinished } from "vitest";
import { useDatabase } from "../../../../test/databases.ts";
import { rowsOf } from "./backup/catalog.ts";
import { migrate } from "./migrate.ts";
import { openStore } from "./open.ts";

const newDatabase = useDatabase();

it("takes the one-offs that were stored before out of a lesson's effect and the replay cases", async () => {
  const { db, close } = await openStore(await newDatabase());
  onTestFinished(close);
  await db.execute(sql`drop schema overrule cascade`);
  await migrate(db, migrations.slice(0, 2));
  await db.execute(sql`insert into overrule.traces
      (tenant, kind, id, kind_version, facts, proposed, decided, recalled, reason, one_off, correction, basis, steps,
        revision, other_ids, from_server, teams, missed_steps, decided_at, received_at)
    select 'default', 'expense', id, 1, '{}', '{"decision":"pay"}', '{"decision":"query"}', '[{"id":"L1","version":1}]',
      reason, one_off, true, 'server', '[]', 0, '[]', '[]', '[]', '[]', now(), now()
    from (values ('rule', 'no receipt', false), ('said', 'one-time goodwill', false), ('switch', null, true),
      ('both', 'just this once', true), ('spanish', 'solo por esta vez', false)) as given (id, reason, one_off)`);
  await migrate(db);

  const counts = sql`select (select sum(attempts) from overrule.lesson_tallies)::int as attempts,
    sum(cases)::int as cases, sum(corrections)::int as corrections from overrule.day_tallies`;
  expect([...(await rowsOf(db, counts))]).toEqual([{ attempts: 1, cases: 1, corrections: 5 }]);
});
