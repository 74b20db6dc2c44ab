import { describe, expect, it, vi } from "vitest";
import { useDatabase } from "../../../../test/databases.ts";
import { expense, FACTS, times } from "../../../../test/expense.ts";
import { story, useBrowser } from "../../../../test/page.ts";
import { useRuntime } from "../../../../test/runtime.ts";

const app = useRuntime(useDatabase());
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

describe("behind a proxy", () => {
  const proxy = (status) => new Response("<html>nginx</html>", { status });

  it("halves a batch that is too large, and reports a trace that is too large alone", async () => {
    const page = await browser.open();
    browser.intercept = onTraces((body) => (body.length > 2000 ? proxy(413) : undefined));
    const ids = times(12, (index) => `c${index}`);
    decide(page, "huge", { reason: "word ".repeat(500) });
    for (const id of ids) decide(page, id);
    expect(await cases(page)).toEqual(ids);
    expect(page.delivery()).toMatchObject({ refused: 1, waiting: 0 });
    expect(page.errors).toEqual([expect.stringContaining("answered 413")]);
  });

  it.each([400, 403])("keeps a trace that a firewall answers with %i, and delivers the rest", async (status) => {
    const page = await browser.open();
    browser.intercept = onTraces((body) => (body.includes("select") ? proxy(status) : undefined));
    decide(page, "c1", { reason: "select from the list" });
    decide(page, "c2");
    expect(await cases(page)).toEqual(["c2"]);
    expect(page.errors).toEqual([expect.stringContaining(`answered ${status}`)]);
    browser.intercept = undefined;
    await expect.poll(() => cases(page)).toEqual(["c2", "c1"]);
  });

  it("waits on a 401, and says so once", async () => {
    const page = await browser.open();
    browser.intercept = () => proxy(401);
    decide(page, "c1");
    await page.stored();
    await page.stored();
    expect(page.delivery()).toMatchObject({ held: "signed-out", waiting: 1 });
    expect(page.errors).toEqual([expect.stringContaining("answered 401")]);
  });
});

describe("the browser's storage", () => {
  const done = (request) =>
    new Promise((resolve) => request.addEventListener("success", () => resolve(request.result)));
  const store = async (mode) =>
    (await done(indexedDB.open("overrule"))).transaction("outbox", mode).objectStore("outbox");
  const saved = async () => done((await store()).getAll());
  const failed = [expect.stringContaining("IndexedDB or WebCrypto failed")];

  it("may be missing", async () => {
    vi.stubGlobal("indexedDB", undefined);
    const page = await browser.open();
    decide(page, "c1");
    expect([await cases(page), page.errors]).toEqual([["c1"], failed]);
  });

  it("may hang: new traces go at once, and saved ones when it answers", async () => {
    const earlier = await browser.open();
    browser.intercept = down;
    decide(earlier, "saved");
    await earlier.stored();
    earlier.close();
    browser.intercept = undefined;

    // A transaction that never ends, as in a frozen tab, holds up every later one.
    let frozen = true;
    const held = await store("readwrite");
    const hold = () => frozen && held.count().addEventListener("success", hold);
    hold();
    const { setTimeout } = globalThis;
    const timers = vi.spyOn(globalThis, "setTimeout");
    timers.mockImplementation((run, wait, ...rest) => setTimeout(run, frozen && wait === 2500 ? 50 : wait, ...rest));
    const page = await browser.open();
    decide(page, "new");
    expect([await cases(page), page.errors]).toEqual([["new"], failed]);
    frozen = false;
    timers.mockRestore();
    await expect.poll(() => page.delivery().lastSent.caseId).toBe("saved");
  });

  it("holds no text in clear, and another tab delivers it whole", async () => {
    const page = await browser.open();
    browser.intercept = down;
    decide(page, "c1", { reason: "long trip" });
    await page.stored();
    page.close();
    const [{ key, trace, cryptoKey, ...rest }] = await saved();
    expect([rest, cryptoKey.extractable]).toEqual([{}, false]);
    expect(key + Buffer.from(trace)).not.toContain("long trip");
    browser.intercept = undefined;
    expect(await (await browser.open()).stored()).toMatchObject([{ reason: "long trip" }]);
  });

  it("is not written without WebCrypto", async () => {
    const subtle = vi.spyOn(crypto, "subtle", "get").mockReturnValue(undefined);
    const page = await browser.open();
    browser.intercept = down;
    decide(page, "c1", { reason: "long trip" });
    await page.stored();
    subtle.mockRestore();
    expect([await saved(), page.errors, page.delivery().waiting]).toEqual([[], failed, 1]);
  });

  it("may hold a damaged entry, which is reported and holds up no other", async () => {
    const page = await browser.open();
    browser.intercept = down;
    for (const id of ["c1", "c2"]) decide(page, id);
    await page.stored();
    const [first] = await saved();
    await done((await store("readwrite")).put({ ...first, trace: new ArrayBuffer(40) }));
    browser.intercept = undefined;
    await expect.poll(() => cases(page)).toEqual(["c2"]);
    expect(page.errors).toContainEqual(expect.stringContaining("could not be read"));
  });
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
    await page.uploader.give();
    return page;
  }

  it("is needed, and what was decided before it is never sent", async () => {
    browser.session = { person: "ada" };
    const page = await browser.open();
    decide(page, "before");
    await page.uploader.give();
    decide(page, "after");
    expect(await cases(page)).toEqual(["after"]);
  });

  it("given again does not reach back to what was done while it was withdrawn", async () => {
    const page = await consenting();
    const calls = (id) => page.forCase(expense, { id, facts: FACTS });
    decide(page, "captured");
    await page.stored();
    await page.uploader.withdraw();
    calls("open").step("calendar");
    for (const id of ["undone", "explained"]) decide(page, id, { reason: "private" });
    await page.uploader.give();
    calls("undone").undo();
    calls("explained").explain({ oneOff: true });
    calls("captured").undo();
    decide(page, "open");
    expect((await page.stored()).map((trace) => [trace.caseId, trace.reason, story(trace)])).toEqual([
      ["open", null, ["person decision pay"]],
      ["captured", null, ["person decision pay", "person undo"]],
    ]);
  });

  it("given again after erasure leaves no erased trace waiting", async () => {
    const page = await consenting();
    decide(page, "erased");
    await page.stored();
    await app.browser("ada")("POST /v1/me/erase", {});
    await page.uploader.withdraw();
    await page.uploader.give();
    page.forCase(expense, { id: "erased", facts: FACTS }).undo();
    decide(page, "new");
    expect(await cases(page)).toEqual(["new"]);
    expect(page.delivery()).toMatchObject({ waiting: 0, held: undefined });
    decide(page, "erased");
    expect(await cases(page)).toEqual(["new", "erased"]);
  });

  it("that is not known yet leaves nothing in the browser", async () => {
    browser.intercept = down;
    const page = await browser.open();
    decide(page, "c1", { reason: "long trip" });
    await page.stored();
    expect(page.delivery()).toMatchObject({ consent: "unavailable", waiting: 1 });
    page.close();
    const reloaded = await browser.open();
    expect(reloaded.delivery().waiting).toBe(0);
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
    await page.uploader.withdraw();
    expect(page.delivery()).toMatchObject({ consent: "not-given", waiting: 0 });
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
    await expect((await browser.open()).uploader.give()).rejects.toMatchObject({ code: "other_person" });
  });
});

it("offers recent reasons again, but none that is about one case", async () => {
  const page = await browser.open();
  const reasons = ["long trip", "Grace asked", "call 555 010 9999", "lost receipt", "long trip"];
  for (const [id, reason] of reasons.entries()) {
    page.forCase(expense, { id, facts: FACTS, names: ["Grace Hopper"] }).override({ decision: "pay" }, { reason });
  }
  decide(page, "once", { reason: "a favour", oneOff: true });
  await page.stored();
  for (const one of [page, await browser.open()])
    expect(one.uploader.recentReasons()).toEqual({ expense: ["long trip", "lost receipt"] });
  browser.session = { person: "bo", basis: "contract" };
  expect((await browser.open({ person: "bo" })).uploader.recentReasons()).toEqual({});
});
