// Recall over HTTP from 1,000 active lessons, beside the same requests to the empty route of the same server.
import { strictEqual } from "node:assert";
import { lessons } from "../lessons.mjs";
import { SERVERS, withDatabase } from "../on-postgres.mjs";
import { peer } from "../peers/load.mjs";
import { inTurns, report } from "../report.mjs";
import { kind, traces } from "../workflow.mjs";

const [LESSONS, TURNS, SECONDS] = [1000, 3, 3];

async function activateLessons(admin) {
  const proposed = new Map();
  for (const draft of lessons(1100)) {
    if (proposed.size === LESSONS) break;
    const { lesson } = await admin("POST /v1/lessons", { kind: kind.name, lesson: draft });
    proposed.set(lesson.id, lesson);
  }
  const approval = { lessons: [...proposed.values()], lawful: true, acceptThin: true, as: "bench" };
  await admin("POST /v1/lessons/approve", approval);
}

async function measure(server, { address, client }) {
  const active = async () => (await client("GET /v1/lessons", { status: "active" })).lessons.length;
  if ((await active()) === 0) await activateLessons(client);
  strictEqual(await active(), LESSONS);

  const { key } = await client("POST /v1/keys", { role: "agent" });
  const headers = { authorization: `Bearer ${key}`, "content-type": "application/json" };
  const recalls = [...traces(1000, 3)].map(({ facts, id }) => ({
    method: "POST",
    path: "/v1/recall",
    headers,
    body: JSON.stringify({ kind: kind.name, facts, caseId: id }),
  }));
  const rate = (requests) => async () => {
    const result = await peer("autocannon")({ url: address, requests, connections: 10, duration: SECONDS });
    strictEqual(result.non2xx + result.errors, 0);
    // The median second. The first also pays for building the requests.
    return result.requests.p50;
  };
  // The same keys and bodies, so that both sides pay for sending and receiving them.
  const toEmptyRoute = recalls.map((request) => ({ ...request, method: "GET", path: "/healthz" }));
  const [own, ofEmpty] = await inTurns(TURNS, rate(recalls), rate(toEmptyRoute));
  console.log(`Requests a second, in ${server}: recall ${own.toFixed(0)}; GET /healthz ${ofEmpty.toFixed(0)}`);
  report(own / ofEmpty >= 0.5, `${(own / ofEmpty).toFixed(2)} of the empty route's rate (target 0.5)`);
}

await withDatabase(async ({ url }) => {
  for (const [server, withServer] of Object.entries(SERVERS)) await withServer(url, (open) => measure(server, open));
});
