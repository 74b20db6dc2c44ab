import "fake-indexeddb/auto";
import { traceInputSchema } from "@overrule/core";
import { IDBFactory } from "fake-indexeddb";
import { afterEach, beforeEach, expect, it, vi } from "vitest";
import { createRecorder } from "../recorder/recorder.ts";

// What release 0.1 leaves in a browser. A later release must deliver it, so add to these and never change them.
const REMEMBERED = [
  'overrule:v1:capture:["/api/overrule",null,"ada"]',
  '{"consent":"given","reasons":{"expense":["long trip"]}}',
];
const ADAS = {
  key: '["/api/overrule",null,"ada"]\n1790000000000:k3j9x2',
  trace: {
    id: "call-1",
    kind: "expense",
    caseId: "c1",
    subject: "e-7",
    names: ["Grace Hopper"],
    facts: { total: 900, grade: "senior" },
    proposed: { decision: "refuse" },
    rationale: "over the limit",
    recalled: [{ id: "L1", version: 2 }],
    decided: { decision: "pay", paid: 850 },
    reason: "long trip",
    oneOff: false,
    missedSteps: ["calendar"],
    steps: [{ id: "s1", by: "person", type: "decision", name: "pay" }],
    revision: 1790000000000,
    decidedAt: "2026-09-21T14:13:20.000Z",
    capturedFor: { person: "ada" },
  },
};
const BOS = {
  key: '["/api/overrule","acme","bo"]\n1790000000001:k3j9x2',
  trace: { id: "page:1", kind: "expense", decided: { decision: "pay" }, capturedFor: { person: "bo", tenant: "acme" } },
};

const done = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = request.onblocked = ({ type }) => reject(new Error(`IndexedDB: ${type}`));
  });

let stop;
beforeEach(async () => {
  vi.stubGlobal("indexedDB", new IDBFactory());
  for (const name of ["addEventListener", "removeEventListener"]) vi.stubGlobal(name, () => {});
  const items = new Map([REMEMBERED]);
  vi.stubGlobal("localStorage", { getItem: (key) => items.get(key), setItem: (key, text) => items.set(key, text) });
  const opening = indexedDB.open("overrule", 1);
  opening.onupgradeneeded = () => {
    const store = opening.result.createObjectStore("outbox", { keyPath: "key" });
    for (const entry of [ADAS, BOS]) store.put(entry);
  };
  (await done(opening)).close();
});
afterEach(() => stop());

async function open(signedIn) {
  const sent = [];
  const fetch = async (url, { body }) => {
    if (!url.endsWith("/v1/traces")) return Response.json({ capturing: true, basis: "consent" });
    const { traces } = JSON.parse(body);
    sent.push(...traces);
    return Response.json({ created: traces.length, updated: 0, unchanged: 0 });
  };
  const recorder = createRecorder({ endpoint: "/api/overrule", kinds: [], fetch, ...signedIn });
  stop = recorder.uploader.start();
  const { consent } = recorder.uploader.delivery();
  await expect.poll(() => recorder.uploader.delivery().lastSent, { timeout: 30_000 }).toBeDefined();
  return { sent, consent };
}

it("delivers the outbox of release 0.1 to its owner alone, as the runtime takes it", async () => {
  const { sent, consent } = await open({ person: "ada" });
  // The runtime has those reasons, redacted, so the copy in clear is deleted.
  expect([consent, localStorage.getItem(REMEMBERED[0])]).toEqual(["given", '{"consent":"given"}']);
  expect(sent).toEqual([ADAS.trace]);
  expect(traceInputSchema.parse(sent[0])).toMatchObject(ADAS.trace);
  stop();
  expect((await open({ person: "bo", tenant: "acme" })).sent).toEqual([BOS.trace]);
});

it("lets a later release upgrade the database while this page is open", async () => {
  await open({ person: "ada" });
  const upgraded = await done(indexedDB.open("overrule", 2));
  expect(await done(upgraded.transaction("outbox").objectStore("outbox").getAll())).toEqual([BOS]);
});
