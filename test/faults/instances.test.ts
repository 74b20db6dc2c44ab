import { execFile } from "node:child_process";
import { setTimeout as sleep } from "node:timers/promises";
import { promisify } from "node:util";
import { describe, expect, it } from "vitest";
import { onPostgres } from "../databases.ts";
import { decided, expense, FACTS, LONG_TRIPS, times } from "../expense.ts";
import { isInstalled, pooled, privatePostgres } from "./postgres.ts";
import { adminAt, correction, expectOneLesson, newKey, serve, storedIds } from "./processes.ts";

const POLLING_A_SECOND = 50;

describe.skipIf(!isInstalled("initdb") || !isInstalled("pgbouncer"))(
  "two instances (needs Postgres and PgBouncer installed)",
  () => {
    it("start together through a transaction-mode pooler, share the work, and agree within a second", async () => {
      const postgres = await privatePostgres();
      const pooler = await pooled(postgres);
      const env = { DATABASE_URL: `${pooler.url}?schema=public&pgbouncer=true&connection_limit=5&supa=base-pooler.x` };
      const [key, ...servers] = await Promise.all([newKey(env, "admin", "--tenant", "north"), serve(env), serve(env)]);
      const [one, other] = await Promise.all(servers.map(({ url }) => adminAt(url, key)));

      // Every half twice at once, to each instance in the other order. One trace at a time, or on a slow machine the
      // queue for the pooler's three connections outlasts `queue_timeout`.
      const whole = times(10, () => decided("refuse", { nights: 1 }));
      const deliver = (client, order) => order.map((half) => client("POST /v1/traces", { traces: [half] }));
      for (const { proposed, facts, ...rest } of [correction({ id: "c" }), ...whole]) {
        const halves = [rest, { id: rest.id, kind: rest.kind, facts, proposed }];
        await Promise.all([...deliver(one, halves), ...deliver(other, halves.toReversed())]);
      }
      expect(await storedIds(other)).toEqual(["c", ...whole.map(({ id }) => id)].sort());
      expect((await one("GET /v1/traces", {})).traces.filter((trace) => !trace.proposed || !trace.decided)).toEqual([]);
      await expectOneLesson(one);

      const recall = () => other("POST /v1/recall", { kind: "expense", facts: FACTS });
      /** The other instance has just read the old state when the change is made. */
      async function afterASecond(change) {
        await recall();
        await change();
        await sleep(1000);
        return (await recall()).lessons.map(({ version }) => version);
      }
      const approve = (version) => async () => {
        const { lesson } = await one("GET /v1/lessons/{id}/versions/{version}", { id: "L1", version });
        await one("POST /v1/lessons/approve", { lessons: [lesson], lawful: true, acceptThin: true, as: "Ada" });
      };
      await approve(1)();
      await one("POST /v1/lessons", { kind: "expense", revises: "L1", lesson: LONG_TRIPS, as: "Bo" });
      expect(await afterASecond(approve(2))).toEqual([2]);
      expect(await afterASecond(approve(1))).toEqual([1]);

      const [before, started] = [postgres.statements(), performance.now()];
      for (let round = 0; round < 20; round++) await Promise.all(times(50, recall));
      // The distillers poll meanwhile, for longer on a slow machine.
      const polling = (POLLING_A_SECOND * (performance.now() - started)) / 1000;
      expect(postgres.statements() - before - polling).toBeLessThan(300);

      expect(await afterASecond(() => one("POST /v1/kill-switch", { on: true, as: "Ada" }))).toEqual([]);
      expect(servers.flatMap((server) => server.log()).filter(({ level }) => level > 30)).toEqual([]);

      // Its connections stay open, and nothing comes back.
      pooler.child.kill("SIGSTOP");
      await expect(one("GET /v1/traces", {})).rejects.toMatchObject({ status: 503, code: "no_database" });
      pooler.child.kill("SIGCONT");
      expect(await storedIds(one)).toHaveLength(11);
    });
  },
);

onPostgres("a serverless function", (newDatabase) => {
  it("starts no interval, and exits without being closed", async () => {
    const { url } = await newDatabase();
    const script = `
      globalThis.setInterval = () => { throw new Error("An interval was started."); };
      const { createOverrule } = await import(${JSON.stringify(new URL("../../dist/server.js", import.meta.url))});
      const overrule = createOverrule({ kinds: [${JSON.stringify({ spec: expense.spec })}], identify: () => null });
      const send = (trace) => overrule.client()("POST /v1/traces", { traces: [trace] });
      const sent = await Promise.all(${JSON.stringify(times(10, () => decided("pay")))}.map(send));
      console.log(sent.length, process.getActiveResourcesInfo().filter((name) => /Timeout|TCP/.test(name)));`;
    const env = { DATABASE_URL: url, AWS_LAMBDA_FUNCTION_NAME: "shop" };
    const { stdout } = await promisify(execFile)(process.execPath, ["--input-type=module", "-e", script], { env });
    expect(stdout).toBe("10 []\n");
  });
});
