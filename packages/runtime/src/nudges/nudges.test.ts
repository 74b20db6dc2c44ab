import { loadOptional } from "@overrule/core";
import { nudges, subscriptions } from "@overrule/db";
import { eq } from "drizzle-orm";
import { describe, expect, it, onTestFinished } from "vitest";
import { newFolder, onPostgres } from "../../../../test/databases.ts";
import { decided, expense, LONG_TRIPS, times } from "../../../../test/expense.ts";
import { codeIn } from "../../../../test/mail-server.ts";
import { nudgingHost, useNudges } from "../../../../test/nudges.ts";
import { useRuntime } from "../../../../test/runtime.ts";
import { createRuntime } from "../runtime.ts";
import { SCHEDULES } from "../schedules/table.ts";

const DAY = 24 * 60;
const YES = { answer: "yes", lawful: "on" };
const LOFT = { channel: "pigeon", address: "a loft" };
const host = nudgingHost();

function suite(newDatabase) {
  const app = useRuntime(newDatabase, [expense], { nudges: host.nudges });
  const { subscribe, after, reply } = useNudges(app, host);
  const rowsOf = (table) => app.store.db.select().from(table).where(eq(table.tenant, app.tenant));
  const statuses = async () => (await app.lessons()).map(({ status }) => status);
  const corrections = (count, reason = "Long trip") =>
    times(count, (index) => decided("pay", {}, { actor: `manager ${index % 4}`, reason }));
  const upTo = (value) => ({ ...LONG_TRIPS, trigger: [...LONG_TRIPS.trigger, { fact: "total", op: "atMost", value }] });
  const refusals = (count) => times(count, (index) => decided("refuse", { nights: index % 3 }));

  /** Ravi is asked about one proposal. */
  async function asked(traces = [...corrections(20), ...refusals(20)], lesson = upTo(1000)) {
    await subscribe("ravi");
    await app.send(traces);
    const proposal = await app.propose(lesson);
    const [message] = await after(6);
    return { proposal, message, url: message.questions[0].url };
  }

  describe("an address", () => {
    it("gets nothing but its code until the same person gives that back", async () => {
      const [ravi, ada] = [app.browser("ravi", ["reviewer"]), app.browser("ada", ["reviewer"])];
      host.roles.ravi = ["reviewer"];
      await app.send(corrections(8));
      await app.propose(LONG_TRIPS);
      await ravi("POST /v1/nudges", LOFT);
      await ada("POST /v1/nudges", LOFT);
      const sent = await after(6);
      expect(sent.map(({ type }) => type)).toEqual(["code", "code"]);
      const code = codeIn(sent[0].notes[0]);
      await expect(ada("POST /v1/nudges", { code })).rejects.toThrow("That code is wrong");
      await expect(ada("POST /v1/nudges", { person: "ravi", code })).rejects.toThrow("only an admin");
      await ravi("POST /v1/nudges", { code: code.toLowerCase() });
      const [alert, ...others] = await after(6);
      expect([alert.person, others]).toEqual(["ravi", []]);

      await ravi("POST /v1/nudges", { address: "another loft" });
      await ravi("POST /v1/nudges", { code: codeIn(host.sent.pop().notes[0]) });
      expect((await reply(alert.questions[0].url)).status).toBe(410);
      await after(DAY + 1);
      expect(await rowsOf(subscriptions)).toMatchObject([{ address: "another loft" }]);
    });

    it("stays in use while a mistyped one waits for its code, which a stranger cannot use against it", async () => {
      await subscribe("ravi");
      const ravi = app.browser("ravi", ["reviewer"]);
      const mistype = async () => (await ravi("POST /v1/nudges", { address: "rvai's loft" })).subscription;
      const kept = { address: "ravi's loft", confirmed: true };
      const listed = async () => (await app.admin("GET /v1/nudges/subscriptions", {})).subscriptions;
      expect(await mistype()).toMatchObject({ ...kept, pending: { address: "rvai's loft" } });
      const { stopUrl } = host.sent.pop();
      await app.send(corrections(8));
      await app.propose(LONG_TRIPS);
      expect(await after(6)).toMatchObject([{ address: "ravi's loft" }]);

      expect((await reply(stopUrl)).html).not.toContain("ravi");
      await reply(stopUrl, { answer: "stop" });
      expect(await listed()).toMatchObject([{ ...kept, pending: null }]);
      for (const giveUp of [() => after(DAY + 1), () => ravi("POST /v1/nudges", { address: "ravi's loft" })]) {
        await mistype();
        await giveUp();
        expect(await listed()).toMatchObject([{ ...kept, pending: null }]);
      }
      await mistype();
      await ravi("POST /v1/nudges/stop", {});
      expect(await listed()).toEqual([]);
    });

    it("outlasts a key that is replaced, and misses nothing meanwhile", async () => {
      const newKey = () => app.admin("POST /v1/keys", { role: "reviewer", person: "ada" });
      const listed = async () => (await app.admin("GET /v1/nudges/subscriptions", {})).subscriptions;
      const first = await newKey();
      await subscribe("ada", "reviewer", {}, app.withKey(first.key));
      host.roles = {};
      await app.admin("POST /v1/keys/{id}/revoke", first);
      await app.send(corrections(8));
      await app.propose(LONG_TRIPS);
      expect([await after(6), await listed()]).toMatchObject([[], [{ paused: true }]]);

      const second = await newKey();
      const [{ questions }] = await after(6);
      expect([(await reply(questions[0].url)).status, await listed()]).toMatchObject([200, [{ paused: false }]]);
      await app.admin("POST /v1/keys/{id}/revoke", second);
      await app.propose(upTo(950));
      expect([await after(31 * DAY), await listed()]).toEqual([[], []]);
    });

    it("is kept when a new one cannot be reached, and codes are limited", async () => {
      await subscribe("ravi");
      const ravi = app.browser("ravi", ["reviewer"]);
      await expect(ravi("POST /v1/nudges", { address: "a roof" })).rejects.toThrow("Your loft");
      await expect(ravi("POST /v1/nudges", { channel: "constructor" })).rejects.toThrow("Choose pigeon or spare");
      await expect(app.admin("POST /v1/nudges", { ...LOFT, person: "stranger" })).rejects.toThrow("has no role");
      host.fault = () => Promise.reject(new Error("down"));
      for (const _ of times(4, String)) await expect(ravi("POST /v1/nudges", LOFT)).rejects.toThrow("did not take");
      await expect(ravi("POST /v1/nudges", LOFT)).rejects.toThrow("5 codes an hour");
      expect((await ravi("GET /v1/nudges", {})).subscription).toMatchObject({
        address: "ravi's loft",
        confirmed: true,
      });
    });

    it("names the package that its channel lacks", async () => {
      const { spare } = host.nudges.channels;
      const missing = Object.assign(new Error("Cannot find package 'feathers'"), { code: "ERR_MODULE_NOT_FOUND" });
      spare.load = () => loadOptional("feathers", "Pigeon", () => Promise.reject(missing));
      onTestFinished(() => delete spare.load);
      await expect(subscribe("ravi", "reviewer", { channel: "spare" })).rejects.toThrow("npm install feathers");
    });

    it("is exported without its tokens, and erased with its nudges", async () => {
      const { url } = await asked();
      const who = { part: "actor", id: "ravi" };
      const { records } = await app.admin("POST /v1/people/export", who);
      expect(records.subscriptions).toMatchObject([{ address: "ravi's loft" }]);
      expect(records.nudges).toContainEqual(expect.objectContaining({ type: "approve", lessonId: "L1" }));
      expect(JSON.stringify(records)).not.toContain("hash");
      expect(JSON.stringify(await rowsOf(nudges))).not.toContain(new URL(url).hash.slice(1));
      await app.admin("POST /v1/people/erase", who);
      expect([await rowsOf(subscriptions), await rowsOf(nudges)]).toEqual([[], []]);
    });

    it("is deleted from any message, by an answer and not by a look", async () => {
      const { message, url } = await asked();
      await reply(message.stopUrl);
      expect(await rowsOf(subscriptions)).toHaveLength(1);
      const taps = [await reply(message.stopUrl, { answer: "stop" }), await reply(message.stopUrl, { answer: "stop" })];
      for (const { html } of taps) expect(html).toContain("The nudges have stopped");
      expect(await rowsOf(subscriptions)).toEqual([]);
      expect((await reply(url)).status).toBe(410);
    });
  });

  describe("a reply", () => {
    it("approves once, as its person, and only with the confirmation", async () => {
      const { url } = await asked([...corrections(20, "<b>Long</b> trip"), ...refusals(20)]);
      const opened = await app.handler(new Request(url.split("#")[0]));
      expect([opened.status, opened.headers.get("referrer-policy")]).toEqual([200, "no-referrer"]);
      const shown = await reply(url);
      expect(shown.html).toContain("&lt;b&gt;Long&lt;/b&gt; trip");
      expect(shown.html).toContain("sent to ravi&#39;s loft");
      expect((await reply(url, { answer: "yes" })).html).toContain("Confirm that each lesson is lawful");
      expect(await statuses()).toEqual(["proposed"]);

      const answers = await Promise.all(times(3, () => reply(url, YES, shown)));
      answers.push(await reply(url, YES, shown));
      for (const { html } of answers) expect(html).toContain("<h1>Lesson L1 is active</h1>");
      for (const event of ["lesson.active", "nudges.answered"])
        expect((await app.admin("GET /v1/audit", { event })).entries).toHaveLength(1);
      expect(await reply(url, { answer: "no" }, shown)).toMatchObject({ status: 410 });
      expect(await app.lessons()).toMatchObject([{ status: "active", changedBy: "ravi" }]);
    });

    it("needs a thin lesson's confirmation, and can reject it", async () => {
      const { url, proposal } = await asked(corrections(2));
      expect(proposal.replay.verdict).toBe("thin");
      expect((await reply(url, YES)).html).toContain("needs a confirmation");
      await reply(url, { answer: "no" });
      expect(await statuses()).toEqual(["rejected"]);
    });

    it("gives the conflict when the replay has got worse, or another has decided", async () => {
      const { url, proposal } = await asked();
      const shown = await reply(url);
      await app.send(decided("refuse"));
      expect(await reply(url, YES, shown)).toMatchObject({
        status: 409,
        html: expect.stringContaining("broke 0, now 1"),
      });
      await app.admin("POST /v1/lessons/{id}/versions/{version}/reject", { id: proposal.id, version: 1 });
      expect(await reply(url, YES, shown)).toMatchObject({
        status: 409,
        html: expect.stringMatching(/now rejected.*href="[^"]*#\/lessons\/L1"/s),
      });
    });

    it("is not applied where the lesson was rolled back after its page was opened", async () => {
      await app.send(corrections(20), refusals(20));
      const revise = async (total) =>
        (await app.admin("POST /v1/lessons", { kind: "expense", revises: "L1", lesson: upTo(total), as: "Bo" })).lesson;
      await app.approve(await app.propose(upTo(1000)));
      await app.approve(await revise(1100));
      await revise(1200);
      await subscribe("ravi");
      const [{ url }] = (await after(6))[0].questions;
      const shown = await reply(url);
      await app.approve((await app.lessons("retired"))[0]);
      const told = await reply(url, YES, shown);
      expect(told).toMatchObject({ status: 409, html: expect.stringContaining("version 1 is now active") });
      expect((await reply(url, YES, told)).status).toBe(200);
    });

    it("expires", async () => {
      const { url } = await asked();
      app.ahead += 3 * DAY * 60_000;
      expect((await reply(url, YES)).status).toBe(410);
    });

    it("is refused to someone who is no longer a reviewer, whose nudges end once they have left", async () => {
      const { url } = await asked();
      const shown = await reply(url);
      host.roles.ravi = ["capture"];
      expect((await reply(url, YES, shown)).status).toBe(403);
      await app.propose(upTo(950));
      expect(await after(61)).toEqual([]);
      host.roles.ravi = [];
      await app.propose(upTo(960));
      expect([await after(61), await rowsOf(subscriptions)]).toEqual([[], []]);
    });

    it("stops working with its person's last key", async () => {
      const { id, key } = await app.admin("POST /v1/keys", { role: "reviewer", person: "ada" });
      await subscribe("ada", "reviewer", {}, app.withKey(key));
      host.roles = {};
      await app.send(corrections(8));
      await app.propose(LONG_TRIPS);
      const [{ url }] = (await after(6))[0].questions;
      expect((await reply(url)).status).toBe(200);
      await app.admin("POST /v1/keys/{id}/revoke", { id });
      expect((await reply(url)).status).toBe(403);
    });

    it("leads to the console for a high-impact kind, also one that has become so", async () => {
      const { url } = await asked();
      const shown = await reply(url);
      await app.admin("POST /v1/kinds", { spec: { ...expense.spec, impact: "high" } });
      expect((await reply(url)).html).not.toContain("<form");
      for (const answer of [YES, { answer: "no" }]) expect((await reply(url, answer, shown)).status).toBe(403);
      await app.propose(upTo(950));
      const [{ questions }] = await after(61);
      expect(questions.map((one) => one.url)).toEqual(["http://host.test/review#/lessons/L2/1"]);
    });

    it.each([
      ["advise", YES, "active"],
      ["gate", YES, "active"],
      ["advise", { answer: "no" }, "retired"],
    ])("says whether an unconfirmed lesson at the level %s is still right", async (level, answer, status) => {
      await app.send(corrections(20), refusals(20));
      await app.approve(
        (await app.admin("POST /v1/lessons", { kind: "expense", lesson: { ...upTo(1000), level } })).lesson,
      );
      await subscribe("ravi");
      await after(31 * DAY);
      const [{ questions }] = await after(6);
      expect(questions).toMatchObject([{ question: "Is lesson L1 still right?" }]);
      expect((await reply(questions[0].url, { ...answer, acceptThin: "on" })).status).toBe(200);
      expect(await app.lessons()).toMatchObject([{ status, changedBy: "ravi", warnings: [] }]);
    });

    it("becomes the redacted reason of the actor's own correction", async () => {
      await subscribe("maya", "capture");
      await subscribe("tom", "capture");
      const byMaya = (rest) => decided("pay", {}, { actor: "maya", ...rest });
      await app.send(byMaya({ id: "bare", caseId: "C-7" }), byMaya({ reason: "Told" }), byMaya({ oneOff: true }));
      await app.propose(LONG_TRIPS);
      expect(await after(6)).toEqual([]);
      const [{ person, questions }, ...others] = await after(6);
      expect([person, others]).toEqual(["maya", []]);
      expect(questions).toMatchObject([{ about: "On expense C-7, the agent proposed refuse and you chose pay." }]);
      expect(await after(61)).toEqual([]);

      const { cursor } = await app.admin("GET /v1/traces/changes", { kind: "expense", cursor: 0 });
      expect((await reply(questions[0].url, { answer: "reason", reason: " " })).status).toBe(422);
      const shown = await reply(questions[0].url);
      const tap = () => reply(questions[0].url, { answer: "reason", reason: "Agreed with kim@host.test" }, shown);
      for (const { html } of await Promise.all([tap(), tap()])) expect(html).toContain("Your reason is saved");
      const { traces } = await app.admin("GET /v1/traces/changes", { kind: "expense", cursor });
      expect(traces).toMatchObject([{ id: "bare", reason: "Agreed with [e-mail]" }]);
    });
  });

  describe("sending", () => {
    it("makes one alert of fifty lessons, and none of a proposal that replaces another", async () => {
      await subscribe("ravi");
      await app.send(corrections(8));
      for (const index of times(50, Number)) await app.propose(upTo(900 + index));
      const sent = await after(6);
      expect(sent).toMatchObject([{ subject: "Overrule: 50 questions for you", questions: { length: 5 } }]);
      const { lesson } = await app.as("distiller")("POST /v1/lessons", {
        kind: "expense",
        revises: "L1",
        lesson: upTo(990),
      });
      expect(lesson).toMatchObject({ id: "L1", version: 2 });
      expect(await after(61)).toEqual([]);

      await app.propose(upTo(991));
      expect(await after(6)).toHaveLength(1);
      await app.propose(upTo(992));
      expect(await after(6)).toEqual([]);
      expect(await after(61)).toMatchObject([{ subject: "Overrule: Approve lesson L52?" }]);
      expect(await app.lessons("active")).toEqual([]);
    }, 240_000);

    it("sends each digest at its time, and once after downtime while instances race", async () => {
      const midnight = Math.ceil(Date.now() / 86_400_000) * 86_400_000;
      app.ahead = midnight - Date.now();
      await app.admin("POST /v1/schedules", { name: "digest", cron: "0 9 * * *" });
      await subscribe("ada", "reviewer", { mode: "digest" });
      const own = await subscribe("ravi", "reviewer", { mode: "digest", cron: "0 9 * * *", timeZone: "Asia/Tokyo" });
      expect(own.subscription.timing.words).toBe("At 09:00, every day (Asia/Tokyo)");
      await app.send(corrections(8));
      await app.propose(LONG_TRIPS);
      expect(await after(8 * 60)).toEqual([]);
      expect(await after(61)).toMatchObject([{ person: "ada", type: "digest" }]);
      expect(await after(15 * 60)).toMatchObject([{ person: "ravi", type: "digest" }]);

      const now = new Date(Date.now() + app.ahead + 10 * DAY * 60_000);
      const tickOn = (nudges) =>
        createRuntime({ store: async () => app.store, now: () => now, nudges })(
          new Request("http://host.test/v1/schedules/tick"),
          { tenant: app.tenant, roles: ["distiller"], server: true },
        );
      await tickOn(undefined);
      await Promise.all(times(4, () => tickOn(host.nudges)));
      const sent = await after(10 * DAY + 6);
      expect(sent.map(({ person }) => person).sort()).toEqual(["ada", "ravi"]);
    });

    it("gives up on a silent channel, tries again, and tells an admin once that it keeps failing", async () => {
      await subscribe("ravi");
      await subscribe("ada", "admin", { channel: "spare", mode: "digest", cron: "0 0 29 2 *" });
      await app.send(corrections(8));
      await app.propose(LONG_TRIPS);
      host.tried = [];
      host.fault = () => new Promise(() => {});
      host.nudges.timeoutMs = 50;
      for (const minutes of [6, 6, 6, 6]) expect(await after(minutes)).toEqual([]);
      expect(host.tried).toHaveLength(3);
      expect(await after(6)).toMatchObject([
        { person: "ada", notes: [expect.stringContaining('"pigeon" keeps failing')] },
      ]);
      host.fault = undefined;
      expect(await after(61)).toMatchObject([{ person: "ravi", id: host.tried[0].id }]);
      expect((await app.admin("GET /v1/nudges/subscriptions", {})).failing).toEqual([]);
    });

    it("does not send again what a slow channel delivered after the timeout", async () => {
      await subscribe("ravi");
      await app.propose(LONG_TRIPS);
      let deliver;
      host.fault = () =>
        new Promise((resolve) => {
          deliver = resolve;
        });
      host.nudges.timeoutMs = 20;
      expect(await after(6)).toEqual([]);
      host.fault = undefined;
      deliver();
      const subscriptions = async () => (await app.admin("GET /v1/nudges/subscriptions", {})).subscriptions;
      await expect.poll(subscriptions).toMatchObject([{ failures: 0, sentAt: expect.any(String) }]);
      expect([...(await after(6)), ...(await after(61))]).toHaveLength(1);
    });

    it("sends no more at once than the channel allows", async () => {
      for (const person of ["ada", "bo", "cy", "di"]) await subscribe(person);
      await app.propose(LONG_TRIPS);
      host.nudges.channels.pigeon.concurrency = 2;
      onTestFinished(() => delete host.nudges.channels.pigeon.concurrency);
      const inFlight = [];
      host.tried = [];
      host.fault = () => {
        inFlight.push(host.tried.length - host.sent.length);
        return new Promise((resolve) => setTimeout(resolve, 100));
      };
      expect(await after(6)).toHaveLength(4);
      expect(Math.max(...inFlight)).toBeLessThanOrEqual(2);
    });

    it("tells admins alone of a schedule that keeps failing", async () => {
      SCHEDULES.set("trial", { cron: "* * * * *", work: () => Promise.reject(new Error("down")) });
      onTestFinished(() => SCHEDULES.delete("trial"));
      await subscribe("ravi");
      await subscribe("ada", "admin");
      const sent = [];
      for (const _ of times(6, String)) sent.push(...(await after(6)));
      expect(sent).toMatchObject([{ person: "ada", notes: [expect.stringContaining('"trial" keeps failing')] }]);
    });
  });
}

// Races are real only on Postgres. The browser's and the CLI's tests of nudges always run on PGlite.
if (process.env.TEST_DATABASE_URL) onPostgres("nudges", suite);
else describe("nudges, on PGlite", () => suite(async () => newFolder()));
