// Recall over HTTP from 1,000 active lessons, beside the same requests to the empty route of one `overrule serve`.
import { strictEqual } from "node:assert";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";
import { createClient } from "overrule";
import { lessons } from "../lessons.mjs";
import { withDatabase } from "../on-postgres.mjs";
import { peer } from "../peers/load.mjs";
import { inTurns, report } from "../report.mjs";
import { kind, traces } from "../workflow.mjs";

const bin = fileURLToPath(new URL("../../dist/bin.js", import.meta.url));

async function addressOf(server) {
  for await (const line of createInterface(server.stderr)) {
    const url = line.match(/http:[/\d.:]+/)?.[0];
    if (url) return url;
  }
  throw new Error("The server stopped.");
}

await withDatabase(async (database) => {
  const env = { ...process.env, DATABASE_URL: database.url };
  const keyFor = (role) =>
    execFileSync(process.execPath, [bin, "keys", "create", "--role", role], { env, encoding: "utf8" }).trim();
  const [adminKey, agentKey] = [keyFor("admin"), keyFor("agent")];
  const server = spawn(process.execPath, [bin, "serve", "--port", "0", "--no-distiller"], { env });
  try {
    const url = await addressOf(server);
    server.stderr.resume();
    const admin = createClient({ url, key: adminKey });
    await admin("POST /v1/kinds", { spec: kind.spec });
    const proposed = new Map();
    for (const draft of lessons(1100)) {
      if (proposed.size === 1000) break;
      const { lesson } = await admin("POST /v1/lessons", { kind: kind.name, lesson: draft });
      proposed.set(lesson.id, lesson);
    }
    await admin("POST /v1/lessons/approve", {
      lessons: [...proposed.values()],
      lawful: true,
      acceptThin: true,
      as: "bench",
    });
    strictEqual((await admin("GET /v1/lessons", { status: "active" })).lessons.length, 1000);

    const headers = { authorization: `Bearer ${agentKey}`, "content-type": "application/json" };
    const recalls = [...traces(1000, 3)].map(({ facts, id }) => ({
      method: "POST",
      path: "/v1/recall",
      headers,
      body: JSON.stringify({ kind: kind.name, facts, caseId: id }),
    }));
    const rate = (requests) => async () => {
      const result = await peer("autocannon")({ url, requests, connections: 10, duration: 5 });
      strictEqual(result.non2xx + result.errors, 0);
      // The median second. The first also pays for building the requests.
      return result.requests.p50;
    };
    // The same keys and bodies, so that both sides pay for sending and receiving them.
    const toEmptyRoute = recalls.map((request) => ({ ...request, method: "GET", path: "/healthz" }));
    const [own, ofEmpty] = await inTurns(5, rate(recalls), rate(toEmptyRoute));
    console.log(`Requests a second: recall ${own.toFixed(0)}; GET /healthz ${ofEmpty.toFixed(0)}`);
    report(own / ofEmpty >= 0.5, `${(own / ofEmpty).toFixed(2)} of the empty route's rate (target 0.5)`);
  } finally {
    server.kill();
    await once(server, "close");
  }
});
