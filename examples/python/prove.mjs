// Runs agent.py against a real runtime: PYTHON=path/to/venv/bin/python node examples/python/prove.mjs
import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { HttpAgent } from "@ag-ui/client";
import { createClient } from "overrule";

const here = import.meta.dirname;
const bin = join(here, "../../dist/bin.js");
const folder = mkdtempSync(join(tmpdir(), "overrule-python-"));
const children = [];
const local = { PATH: process.env.PATH, OVERRULE_DATA_DIR: join(folder, "data") };

/** Starts a server on a free port, and gives the address that it prints. */
function serve(command, args, env) {
  const child = spawn(command, args, { cwd: here, env });
  children.push(child);
  let printed = "";
  return new Promise((resolve, reject) => {
    child.on("error", reject).on("exit", () => reject(new Error(printed)));
    for (const stream of [child.stdout, child.stderr]) {
      stream.on("data", (text) => {
        printed += text;
        const url = printed.match(/http:\/\/127\.0\.0\.1:\d+/);
        if (url) resolve(url[0]);
      });
    }
  });
}

try {
  const key = String(execFileSync(process.execPath, [bin, "keys", "create", "--role", "admin"], { env: local })).trim();
  const url = await serve(process.execPath, [bin, "serve", "--port", "0"], local);
  const admin = createClient({ url, key });
  const keyFor = async (role) => (await admin("POST /v1/keys", { role })).key;
  const reach = { OVERRULE_URL: url, OVERRULE_KEY: await keyFor("agent") };
  Object.assign(process.env, reach, { OVERRULE_CAPTURE_KEY: await keyFor("capture") });
  const { order, overrule, refund } = await import("../refund.mjs");
  const { remoteAgent } = await import("../remote-agent.mjs");

  await admin("POST /v1/kinds", { spec: refund.spec });
  const [proposed, decided] = [{ decision: "deny" }, { decision: "approve" }];
  await overrule.record(refund, { case: { ...order, id: "earlier" }, proposed, decided });
  const gate = { trigger: [{ fact: "lateDeliveries", op: "atLeast", value: 3 }], action: decided, level: "gate" };
  const { lesson } = await admin("POST /v1/lessons", { kind: "refund", lesson: gate, as: "Reviewer" });
  await admin("POST /v1/lessons/approve", { lessons: [lesson], lawful: true, acceptThin: true, as: "Reviewer" });

  const uvicorn = ["-B", "-m", "uvicorn", "agent:app", "--port", "0"];
  const agentUrl = await serve(process.env.PYTHON ?? "python3", uvicorn, { PATH: process.env.PATH, ...reach });
  const carriedOut = async () => (await fetch(`${agentUrl}/carried-out`)).json();
  async function ask(agent) {
    agent.addMessage({ id: crypto.randomUUID(), role: "user", content: "Review A-1043." });
    await agent.runAgent();
    return agent.messages.at(-1).content;
  }
  function holds(claim, actual, expected) {
    assert.deepEqual(actual, expected, claim);
    console.log(`ok  ${claim}`);
  }

  const inContext = overrule.middleware({ kind: refund, case: () => order, lessonsIn: "context" });
  const byContext = new HttpAgent({ url: agentUrl }).use(inContext);
  holds("Pydantic AI does not show `context` to its model", await ask(byContext), "Lessons read: 0");
  const agent = remoteAgent(agentUrl);
  holds("by default the model reads the lesson once", await ask(agent), "Lessons read: 1");
  holds("and once on the next turn", await ask(agent), "Lessons read: 1");
  holds("the person's thread does not hold it", JSON.stringify(agent.messages).includes("approved_lessons"), false);
  holds("the gate kept every denial from the tool", await carriedOut(), []);
  const { traces } = await admin("GET /v1/traces", {});
  holds("each is stored as stopped", traces.filter(({ checked }) => checked?.outcome === "stopped").length, 3);
  await admin("POST /v1/kill-switch", { on: true });
  await ask(agent);
  holds("the kill switch lifts the gate", await carriedOut(), ["deny"]);
} finally {
  const running = children.filter((child) => child.exitCode === null && child.kill());
  await Promise.all(running.map((child) => once(child, "exit")));
  rmSync(folder, { recursive: true, force: true });
}
