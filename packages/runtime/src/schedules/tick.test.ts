import { afterEach, expect, it, vi } from "vitest";
import { decided, LONG_TRIPS, times } from "../../../../test/expense.ts";
import { withRuntime } from "../../../../test/runtime.ts";
import { queueName } from "../jobs/table.ts";
import { createRuntime } from "../runtime.ts";
import { SCHEDULES, schedulesOf } from "./table.ts";

const MINUTE = 60_000;
const DAY = 24 * 60 * MINUTE;

withRuntime("schedules", (app) => {
  const tick = async () => (await app.as("distiller")("GET /v1/schedules/tick", {})).ran;
  const listed = async (name) => (await app.admin("GET /v1/schedules", {})).schedules.find((one) => one.name === name);
  /** A schedule that is due now, and then not for a year. */
  async function due(work) {
    SCHEDULES.set("trial", { cron: "0 0 1 6 *", work });
    app.ahead = Date.parse((await listed("trial")).nextAt) - Date.now() + MINUTE;
    return async () => (await tick()).find(({ name }) => name === "trial")?.outcome;
  }
  afterEach(() => SCHEDULES.delete("trial"));

  it("lets the distiller's polling age a lesson, and approves nothing", async () => {
    await app.send(times(8, (index) => decided("pay", {}, { actor: `manager ${index % 3}` })));
    await app.approve(await app.propose(LONG_TRIPS));
    await app.propose({ ...LONG_TRIPS, trigger: [{ fact: "nights", op: "atLeast", value: 5 }] });
    // Held, so that the next poll has no distil job to refresh the lessons for.
    await app.as("distiller")("POST /v1/jobs/lease", {});
    app.ahead = 31 * DAY;
    expect((await app.as("distiller")("POST /v1/jobs/lease", {})).job).toBeNull();
    expect((await app.lessons()).map(({ status }) => status)).toEqual(["stale", "proposed"]);
  });

  it("runs once after downtime, however many times were missed and instances race", async () => {
    expect(await tick()).toEqual([]);
    app.ahead = 40 * DAY;
    const now = new Date(Date.now() + app.ahead);
    const tickElsewhere = async () => {
      const instance = createRuntime({ store: async () => app.store, now: () => now });
      const caller = { tenant: app.tenant, roles: ["distiller"], server: true };
      const response = await instance(new Request("http://host.test/v1/schedules/tick", { method: "POST" }), caller);
      return (await response.json()).ran;
    };
    const ran = (await Promise.all(times(4, tickElsewhere))).flat();
    expect(ran.map(({ name }) => name).sort()).toEqual([...schedulesOf({}).keys()].sort());
    expect(await tickElsewhere()).toEqual([]);
  });

  it("tries again after longer and longer pauses, and says that it keeps failing until it works", async () => {
    const work = vi.fn().mockRejectedValue(new Error("A trial of failure"));
    const outcome = await due(work);
    expect([await outcome(), await outcome()]).toEqual(["failed", undefined]);
    app.ahead += MINUTE;
    expect(await outcome()).toBe("failed");
    expect(await listed("trial")).toMatchObject({ failures: 2, failing: false });
    app.ahead += 2 * MINUTE;
    expect(await outcome()).toBe("failed");
    expect(await listed("trial")).toMatchObject({ failures: 3, failing: true, succeededAt: null });

    work.mockResolvedValue();
    app.ahead += MINUTE;
    expect(await outcome()).toBeUndefined();
    app.ahead += 3 * MINUTE;
    expect(await outcome()).toBe("done");
    expect(await listed("trial")).toMatchObject({ failures: 0, failing: false });
  });

  it("goes on with unfinished work at the next tick", async () => {
    const outcome = await due(vi.fn().mockResolvedValueOnce("unfinished"));
    expect([await outcome(), await outcome(), await outcome()]).toEqual(["unfinished", "done", undefined]);
  });

  it("starts no second run beside a slow one, and takes over once its lease has run out", async () => {
    const work = vi.fn().mockReturnValueOnce(new Promise(() => {}));
    const outcome = await due(work);
    void outcome();
    await vi.waitFor(() => expect(work).toHaveBeenCalled(), 20_000);
    app.ahead += 11 * MINUTE;
    expect(await outcome()).toBeUndefined();

    await app.store.db.execute("update overrule_queue.job set heartbeat_on = heartbeat_on - interval '1 hour'");
    app.ahead += 11 * MINUTE;
    expect(await outcome()).toBe("done");
    expect((await listed("trial")).failedAt).not.toBeNull();
  });

  it("takes up a failed run that an earlier release left in the queue, and keeps no finished job", async () => {
    const { queue } = app.store;
    const name = queueName({ name: "trial" }, app.tenant);
    await queue.createQueue(name, { policy: "exclusive", expireInSeconds: 600 });
    await queue.send(name, {});
    const [failed] = await queue.fetch(name);
    await queue.fail(name, failed.id);
    expect(await queue.findJobs(name)).toMatchObject([{ state: "retry" }]);

    const outcome = await due(vi.fn());
    expect(await outcome()).toBe("done");
    expect(await queue.findJobs(name)).toEqual([]);
  });

  it("follows an admin's cron in their time zone, and says it in words", async () => {
    const timing = { cron: "30 2 * * 1", timeZone: "Asia/Kolkata" };
    await app.admin("POST /v1/schedules", { name: "recheck", ...timing });
    const { words, nextAt } = await listed("recheck");
    expect(words).toBe("At 02:30, only on Monday (Asia/Kolkata)");
    expect(new Date(nextAt).toUTCString()).toMatch(/^Sun, .* 21:00:00/);
  });

  it.each([
    [{ cron: "hourly" }, "five fields"],
    [{ cron: "61 * * * *" }, "cannot be followed"],
    [{ cron: "0 0 31 2 *" }, "cannot be followed"],
    [{ timeZone: "Mars/Olympus" }, "not a time zone"],
    [{ name: "lunch" }, "The schedules are"],
  ])("refuses %o", async (change, problem) => {
    await expect(app.admin("POST /v1/schedules", { name: "recheck", ...change })).rejects.toThrow(problem);
  });
});
