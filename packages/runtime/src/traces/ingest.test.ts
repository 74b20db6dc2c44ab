import { expect, it } from "vitest";
import { decided, FACTS, times } from "../../../../test/expense.ts";
import { withRuntime } from "../../../../test/runtime.ts";

withRuntime("storing traces", (app) => {
  const browser = () => app.browser("ada", ["capture"], { name: "Ada", basis: "contract" });
  const fromBrowser = (trace) => browser()("POST /v1/traces", { traces: [trace] });
  const lease = async () => (await app.as("distiller")("POST /v1/jobs/lease", {})).job;

  it("refuses a misnamed field, and names the others that it does not know", async () => {
    const at = "2026-01-05T09:00:00Z";
    await expect(app.send(decided("pay"), decided("pay", {}, { at }))).rejects.toMatchObject({
      field: "traces[1].at",
      message: expect.stringContaining('Name it "decidedAt"'),
    });
    await expect(app.send(decided("pay", {}, { case_id: "c1" }))).rejects.toThrow('Name it "caseId"');
    expect(await app.send(decided("pay", {}, { at, decidedAt: at, source: "crm" }))).toMatchObject({
      created: 1,
      ignoredFields: ["at", "source"],
    });
    expect(await app.send(await app.traces())).toEqual({ created: 0, updated: 0, unchanged: 1 });
  });

  it("keeps only what the kind declares, and redacts free text", async () => {
    const mail = "ada@example.com";
    await app.send({
      ...decided("pay", { email: mail, note: `from ${mail}` }),
      decided: { decision: "pay", cc: mail },
      reason: `asked ${mail}, card 4111 1111 1111 1111, for €1,200.50\0`,
      steps: [{ id: "1", by: "agent", type: "state", values: { stage: mail, secret: mail }, rawEvent: mail }],
      messages: [mail],
    });
    const [trace] = await app.traces();
    expect(JSON.stringify(trace)).not.toContain(mail);
    expect(trace.facts).toEqual({ ...FACTS, note: "from [e-mail]" });
    expect(trace.reason).toContain("asked [e-mail], card [card], for €1,200.50");
  });

  it.each([
    ["traces[1].facts.total", decided("pay", { total: "1,234" })],
    ["traces[1].facts.grade", decided("pay", { grade: "intern" })],
    ["traces[1].decided.decision", decided("shrug")],
    ["traces[1].kind", decided("pay", {}, { kind: "nope" })],
    ["traces[1].id", decided("pay", {}, { id: "a\0b" })],
    ["traces[1].decidedAt", decided("pay", {}, { decidedAt: "yesterday" })],
    ["traces[1].decidedAt", decided("pay", {}, { decidedAt: "0000-01-01T00:00:00Z" })],
    ["traces[1].decided", { id: "a", kind: "expense", facts: FACTS }],
  ])("refuses a batch whole, naming %s", async (field, trace) => {
    await expect(app.send(decided("pay"), trace)).rejects.toMatchObject({
      status: 422,
      field,
      message: expect.stringContaining(field),
    });
    expect(await app.traces()).toEqual([]);
    expect(await lease()).toBeNull();
  });

  it("changes nothing when a trace is sent again, even with other content", async () => {
    const trace = decided("pay");
    await app.send(trace);
    const before = await app.traces();
    const again = { ...trace, decided: { decision: "query" }, facts: { ...FACTS, nights: 1 } };
    expect(await app.send(again)).toEqual({ created: 0, updated: 0, unchanged: 1 });
    expect(await app.traces()).toEqual(before);
  });

  it.each(["server first", "browser first"])("lets the server's half win over the browser's: %s", async (order) => {
    const halves = [
      () => app.send({ id: "t", kind: "expense", facts: FACTS, proposed: { decision: "refuse" } }),
      () => fromBrowser(decided("pay", { total: 1 }, { id: "t", proposed: { decision: "pay" }, revision: 1 })),
    ];
    for (const send of order === "server first" ? halves : halves.reverse()) await send();
    expect(await app.traces()).toMatchObject([
      { facts: FACTS, proposed: { decision: "refuse" }, decided: { decision: "pay" }, actor: "ada", actorName: "Ada" },
    ]);
  });

  it.each(["proposal first", "decision first"])("joins halves with different ids by their case: %s", async (order) => {
    const halves = [
      { id: "p", kind: "expense", caseId: "c", facts: FACTS, proposed: { decision: "refuse" } },
      { id: "d", kind: "expense", caseId: "c", decided: { decision: "pay" } },
    ];
    if (order === "decision first") halves.reverse();
    for (const half of [...halves, ...halves]) await app.send(half);
    expect(await app.traces()).toMatchObject([{ proposed: { decision: "refuse" }, decided: { decision: "pay" } }]);
  });

  it("keeps one trace when its halves arrive at the same moment", async () => {
    const halves = times(10, (id) => [
      { id: `${id}`, kind: "expense", proposed: { decision: "refuse" } },
      { id: `${id}`, kind: "expense", decided: { decision: "pay" } },
    ]);
    await Promise.all(halves.flat().map((half) => app.send(half)));
    expect((await app.traces()).filter((trace) => trace.proposed && trace.decided)).toHaveLength(10);
  });

  it.each(["in order", "reversed"])("takes the highest revision's decision and merges the steps: %s", async (order) => {
    const step = (name) => ({ id: name, by: "person", type: "decision", name });
    const revisions = ["pay", "query"].map((name, revision) =>
      decided(name, {}, { id: "t", revision, steps: [step(name)] }),
    );
    for (const trace of order === "reversed" ? revisions.reverse() : revisions) await app.send(trace);
    expect(await app.traces()).toMatchObject([
      { decided: { decision: "query" }, steps: [{ name: "pay" }, { name: "query" }] },
    ]);
  });

  it("adds a late reason to the decision", async () => {
    await app.send(decided("pay", {}, { id: "t" }));
    await app.send({ id: "t", kind: "expense", reason: "long trip", revision: 1 });
    expect(await app.traces()).toMatchObject([{ decided: { decision: "pay" }, reason: "long trip" }]);
  });

  it("leaves one distil job for a kind, and another only when more arrives", async () => {
    await app.send(decided("pay"));
    await app.send(decided("pay"));
    const job = await lease();
    expect(job.kind).toBe("expense");
    await app.send(decided("pay"));
    expect(await lease()).toBeNull();
    await app.as("distiller")("POST /v1/jobs/{id}/finish", job);
    await app.as("distiller")("POST /v1/jobs/{id}/finish", { ...(await lease()), failed: true });
    expect(await lease()).toBeNull();
  });

  it("does not store a trace whose job cannot be enqueued", async () => {
    await app.traces();
    app.store.queue.send = () => Promise.reject(new Error("The queue is broken on purpose."));
    await expect(app.send(decided("pay"))).rejects.toMatchObject({ status: 500 });
    delete app.store.queue.send;
    expect(await app.traces()).toEqual([]);
  });

  it("pages through every trace once, also after the largest batch", async () => {
    await app.send(times(1000, () => decided("pay")));
    const first = await app.admin("GET /v1/traces", { limit: 600 });
    const second = await app.admin("GET /v1/traces", { limit: 600, cursor: first.next });
    expect(second.next).toBeNull();
    expect(new Set([...first.traces, ...second.traces].map(({ id }) => id)).size).toBe(1000);
  });
});
