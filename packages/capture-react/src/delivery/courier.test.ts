import { describe, expect, it, vi } from "vitest";
import { newFolder } from "../../../../test/databases.ts";
import { expense, FACTS, times } from "../../../../test/expense.ts";
import { useBrowser } from "../../../../test/page.ts";
import { useRuntime } from "../../../../test/runtime.ts";

const app = useRuntime(newFolder);
const browser = useBrowser(app);
const decide = (page, id, why) => page.forCase(expense, { id, facts: FACTS }).override({ decision: "pay" }, why);
const cases = async (page) => (await page.stored()).map(({ caseId }) => caseId);
const down = () => Promise.reject(new TypeError("Failed to fetch"));
const onTraces = (answer) => (url, init) => (url.endsWith("/traces") ? answer(init.body) : undefined);

it("sends in batches, oldest first", async () => {
  const page = await browser.open();
  const ids = times(60, (index) => `c${index}`);
  for (const id of ids) decide(page, id);
  expect(await cases(page)).toEqual(ids);
  expect(browser.posted.map((batch) => batch.length)).toEqual([50, 10]);
});

it.each([
  ["the network fails", down],
  ["a proxy answers", () => new Response("Bad gateway", { status: 502 })],
  ["something else says yes", () => Response.json({ ok: true })],
  ["the runtime is busy", () => Response.json({ error: { code: "busy" } }, { status: 429 })],
  ["the session has expired", () => Response.json({ error: { code: "unauthenticated" } }, { status: 401 })],
])("keeps a trace across a reload when %s", async (_, answer) => {
  const page = await browser.open();
  browser.intercept = onTraces(answer);
  decide(page, "c1");
  expect(await cases(page)).toEqual([]);
  page.close();
  browser.intercept = undefined;
  expect(await cases(await browser.open())).toEqual(["c1"]);
});

it("waits longer after each failure, up to a minute", async () => {
  const page = await browser.open();
  browser.intercept = down;
  const timers = vi.spyOn(globalThis, "setTimeout");
  const random = vi.spyOn(Math, "random").mockReturnValue(0.5);
  for (let attempt = 0; attempt < 8; attempt++) await page.stored();
  const waits = timers.mock.calls.map(([, wait]) => wait).filter((wait) => wait % 750 === 0 && wait && wait !== 30_000);
  for (const spy of [timers, random]) spy.mockRestore();
  expect(waits.slice(0, 8)).toEqual([750, 1500, 3000, 6000, 12_000, 24_000, 45_000, 45_000]);
});

it("drops a refused trace, keeps one that the runtime fails on, and delivers the rest", async () => {
  const page = await browser.open();
  const failure = () => Response.json({ error: { code: "internal" } }, { status: 500 });
  browser.intercept = onTraces((body) => (body.includes("poison") ? failure() : undefined));
  for (const id of ["c1", "x".repeat(300), "poison", "c2"]) decide(page, id);
  expect(await cases(page)).toEqual(["c1", "c2"]);
  expect(page.delivery()).toMatchObject({ refused: 1, waiting: 1, next: [{ caseId: "poison" }] });
  expect(page.errors).toEqual([expect.stringContaining("caseId")]);
});

it("delivers from memory where IndexedDB is blocked", async () => {
  vi.stubGlobal("indexedDB", undefined);
  const page = await browser.open();
  decide(page, "c1");
  expect(await cases(page)).toEqual(["c1"]);
  expect(page.errors).toEqual([expect.stringContaining("IndexedDB failed")]);
});

it.each(["before the page asks", "after the page has asked"])(
  "keeps a person's traces for them when someone else signs in %s",
  async (when) => {
    const page = await browser.open();
    const { session } = browser;
    const fetch = app.handler;
    if (when === "before the page asks") browser.session = { person: "bo", basis: "contract" };
    else {
      const headers = { "content-type": "application/json" };
      headers["x-session"] = JSON.stringify({
        tenant: app.tenant,
        person: "bo",
        roles: ["capture"],
        basis: "contract",
      });
      browser.intercept = onTraces((body) =>
        fetch(new Request("http://host.test/v1/traces", { method: "POST", body, headers })),
      );
    }
    decide(page, "c1");
    expect(await cases(page)).toEqual([]);
    expect(page.delivery()).toMatchObject({ held: "other-person", waiting: 1 });
    expect(browser.posted.length > 0).toBe(when !== "before the page asks");
    Object.assign(browser, { session, intercept: undefined });
    expect(await page.stored()).toMatchObject([{ actor: "ada" }]);
  },
);

describe("consent", () => {
  async function consenting() {
    browser.session = { person: "ada" };
    const page = await browser.open();
    await page.courier.give();
    return page;
  }

  it("is needed, and what was decided before it is never sent", async () => {
    browser.session = { person: "ada" };
    const page = await browser.open();
    decide(page, "before");
    await page.courier.give();
    decide(page, "after");
    expect(await cases(page)).toEqual(["after"]);
  });

  it("that is not known yet leaves neither a trace nor a reason in the browser", async () => {
    browser.intercept = down;
    const page = await browser.open();
    decide(page, "c1", { reason: "long trip" });
    await page.stored();
    expect(page.delivery()).toMatchObject({ consent: "unavailable", waiting: 1 });
    page.close();
    const reloaded = await browser.open();
    expect([reloaded.delivery().waiting, reloaded.courier.remembered.get().reasons]).toEqual([0, undefined]);
  });

  it("is remembered while the runtime is down, for that person only", async () => {
    (await consenting()).close();
    browser.intercept = down;
    const [ada, bo] = [await browser.open(), await browser.open({ person: "bo" })];
    expect([ada, bo].map((page) => page.delivery().consent)).toEqual(["given", "unavailable"]);
    decide(ada, "c1");
    decide(bo, "c2");
    await ada.stored();
    ada.close();
    Object.assign(browser, { intercept: undefined, session: { person: "bo" } });
    expect([await cases(bo), bo.delivery().waiting]).toEqual([[], 0]);
    browser.session = { person: "ada" };
    expect(await cases(await browser.open())).toEqual(["c1"]);
  });

  it("once withdrawn, even offline, empties the outbox and reaches the runtime later", async () => {
    const page = await consenting();
    browser.intercept = down;
    decide(page, "c1", { reason: "long trip" });
    await page.courier.withdraw();
    expect(page.delivery()).toMatchObject({ consent: "not-given", waiting: 0 });
    expect(page.courier.remembered.get().reasons).toBeUndefined();
    page.close();
    browser.intercept = undefined;
    expect(await cases(await browser.open())).toEqual([]);
    expect(await app.browser("ada")("GET /v1/consent", {})).toMatchObject({ capturing: false });
  });

  it("withdrawn on another device empties the outbox too", async () => {
    const page = await consenting();
    await app.browser("ada")("POST /v1/consent", { granted: false });
    decide(page, "c1");
    expect([await cases(page), browser.posted, page.delivery().waiting]).toEqual([[], [], 0]);
  });

  it("cannot be given for whoever has signed in since the page loaded", async () => {
    browser.session = { person: "bo" };
    await expect((await browser.open()).courier.give()).rejects.toMatchObject({ code: "other_person" });
  });
});

it("offers recent reasons again, but none that is about one case", async () => {
  const page = await browser.open();
  const reasons = ["long trip", "Grace asked", "call 555 010 9999", "lost receipt", "long trip"];
  for (const [id, reason] of reasons.entries()) {
    page.forCase(expense, { id, facts: FACTS, names: ["Grace Hopper"] }).override({ decision: "pay" }, { reason });
  }
  expect(page.courier.remembered.get().reasons).toEqual({ expense: ["long trip", "lost receipt"] });
});
