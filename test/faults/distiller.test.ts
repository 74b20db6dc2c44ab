import { setTimeout as sleep } from "node:timers/promises";
import { expect, it } from "vitest";
import { envOf, runCli } from "../cli.ts";
import { onPostgres } from "../databases.ts";
import { expense } from "../expense.ts";
import { modelServer } from "../model-server.ts";
import { query } from "../postgres-server.ts";
import { adminAt, correction, eventually, expectOneLesson, launch, newKey, serve } from "./processes.ts";

/** A model that keeps a distiller in the middle of its job until it is let go. */
async function slowModel() {
  let letGo;
  const answering = new Promise((resolve) => {
    letGo = resolve;
  });
  const model = await modelServer(() => answering.then(() => "Pardon?"));
  return { env: model.env, letGo, asked: () => eventually(() => model.questions.length).toBeGreaterThan(0) };
}

/** A runtime with no distiller of its own, and a job waiting. */
async function waitingJob(location, seconds = "2") {
  const env = { ...envOf(location), OVERRULE_LEASE_SECONDS: seconds, OVERRULE_LOG_LEVEL: "debug" };
  const [server, admin] = await Promise.all([serve(env, "--no-distiller"), newKey(env, "admin")]);
  const client = await adminAt(server.url, admin);
  await client("POST /v1/traces", { traces: [correction()] });
  const { key } = await client("POST /v1/keys", { role: "distiller" });
  const remote = { OVERRULE_URL: server.url, OVERRULE_KEY: key, OVERRULE_LOG_LEVEL: "debug" };
  const jobs = async () => (await client("GET /v1/jobs", {})).jobs;
  return { env, server, client, remote, jobs, distiller: (model) => launch({ ...remote, ...model?.env }, "distill") };
}

onPostgres("distillers", (newDatabase) => {
  it("take over from one that is killed and one that falls silent, whose late answer changes nothing", async () => {
    const { client, jobs, distiller } = await waitingJob(await newDatabase());
    const [first, second, third] = [await slowModel(), await slowModel(), await slowModel()];

    const killed = distiller(first);
    await first.asked();
    killed.child.kill("SIGKILL");

    const late = distiller(second);
    await second.asked();
    late.child.kill("SIGSTOP");

    distiller(third);
    await third.asked();
    second.letGo();
    late.child.kill("SIGCONT");
    await eventually(() => late.log().map(({ error }) => error?.code)).toContain("lease_lost");
    expect(await jobs()).toMatchObject([{ status: "running", cause: "lease_lost" }]);
    expect((await client("GET /v1/lessons", {})).lessons).toEqual([]);

    third.letGo();
    await expectOneLesson(client);
  });

  it("keep a job that outlasts its lease, and finish it when told to stop", async () => {
    const { client, jobs, distiller, remote } = await waitingJob(await newDatabase(), "4");
    const model = await slowModel();
    const slow = distiller(model);
    await model.asked();
    const rival = runCli(remote, "distill", "--once");
    await sleep(5500);
    expect(await jobs()).toMatchObject([{ status: "running", attempts: 1 }]);

    slow.child.kill("SIGTERM");
    await eventually(() => slow.output.stderr).toContain("Stopping");
    model.letGo();
    expect((await slow.done).code).toBe(0);
    expect(await rival).toMatchObject({ code: 0, stderr: expect.stringContaining("0 lessons proposed") });
    await expectOneLesson(client);
  });

  it("give up on a job that always fails, go on with other kinds, and log none of what people wrote", async () => {
    const location = await newDatabase();
    const { env, server, client, jobs, distiller } = await waitingJob(location, "30");
    await query(
      location.url,
      `create function quote_a_reason() returns trigger language plpgsql as
        $$ begin raise exception '%', (select reason from overrule.traces limit 1); end $$;
      create trigger fails before insert on overrule.lesson_versions for each row
        when (new.kind = 'expense') execute function quote_a_reason()`,
    );
    await client("POST /v1/kinds", { spec: { ...expense.spec, name: "travel" } });
    await client("POST /v1/traces", { traces: [correction({ kind: "travel" })] });

    const running = distiller();
    await eventually(async () => {
      // Skips the minutes between attempts.
      await query(location.url, "update overrule_queue.job set start_after = now() where state = 'retry'");
      return jobs();
    }).toMatchObject([{ kind: "expense", status: "failed", attempts: 6, cause: "error" }]);
    const { lessons } = await client("GET /v1/lessons", {});
    expect(lessons).toMatchObject([{ kind: "travel" }]);

    await query(location.url, "drop function quote_a_reason cascade");
    expect((await runCli(env, "jobs", "list")).stdout).toMatch(/^failed +expense +default .* 6 /m);
    await client("POST /v1/jobs", { kind: "expense" });
    await eventually(jobs).toEqual([]);
    expect((await client("GET /v1/lessons", {})).lessons).toHaveLength(2);

    const said = [...server.log(), ...running.log()];
    expect(said).toContainEqual(expect.objectContaining({ msg: "Distilled", kind: "travel" }));
    expect(said).toContainEqual(expect.objectContaining({ level: 50, attempt: 6, cause: "error" }));
    expect(said).toContainEqual(expect.objectContaining({ level: 20, route: "POST /v1/traces" }));
    for (const text of ["zebra", "senior", lessons[0].sentences.title])
      expect(JSON.stringify(said)).not.toContain(text);
  });
});
