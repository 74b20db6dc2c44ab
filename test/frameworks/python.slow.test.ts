import { execFile, spawn } from "node:child_process";
import { delimiter, join } from "node:path";
import { promisify } from "node:util";
import { pythonWith } from "@overrule/models";
import { beforeAll, expect, it, onTestFinished, vi } from "vitest";
import { scratchPath, useDatabase } from "../databases.ts";
import { ROOT, read } from "../manual/pages.ts";
import { useRuntime } from "../runtime.ts";
import { useServed } from "../served.ts";

const PACKAGE = join(ROOT, "python/overrule");
const REQUIREMENTS = read("python/overrule/tests/requirements.txt").trim().split("\n");

/** Keeps compiled files out of the checkout. */
const KEEP_CLEAN = { PYTHONPYCACHEPREFIX: join(ROOT, "node_modules/.cache/pycache") };

const app = useRuntime(useDatabase(), []);
const served = useServed(app);
let python;
beforeAll(async () => {
  python = await pythonWith("client-tests", REQUIREMENTS);
}, 900_000);

async function run(...args) {
  const {
    stdout,
    stderr,
    code = 0,
  } = await promisify(execFile)(python, args, { cwd: PACKAGE, env: { ...process.env, ...KEEP_CLEAN } }).catch(
    (error) => error,
  );
  expect(code, stdout + stderr).toBe(0);
  return stdout;
}

it("passes the Python package's own tests, with Pydantic AI at the version in the manual", async () => {
  expect(await run("-m", "pytest", "-q")).toMatch(/\d+ passed/);
  expect(read("docs/frameworks.md")).toContain(
    `\`pydantic-ai\` ${/pydantic-ai.*==(.*)/.exec(REQUIREMENTS.join("\n"))[1]}`,
  );
}, 900_000);

it("gives lessons and gates to the installed package's Pydantic AI agent, over AG-UI", async () => {
  const installed = scratchPath();
  await run("-m", "pip", "install", "--quiet", "--no-deps", "--target", installed, PACKAGE);
  expect(await run("-c", `print(open(${JSON.stringify(join(installed, "overrule/py.typed"))}).name)`)).toContain(
    "py.typed",
  );

  const reach = { OVERRULE_URL: served.url(), OVERRULE_KEY: await served.key("agent") };
  for (const [name, value] of Object.entries({ ...reach, OVERRULE_CAPTURE_KEY: await served.key("capture") }))
    vi.stubEnv(name, value);
  const { order, overrule, refund } = await import("../../examples/refund.mjs");
  const { remoteAgent } = await import("../../examples/remote-agent.mjs");
  await app.admin("POST /v1/kinds", { spec: refund.spec });
  const [proposed, decided] = [{ decision: "deny" }, { decision: "approve" }];
  await overrule.record(refund, { case: { ...order, id: "earlier" }, proposed, decided });
  const gate = { trigger: [{ fact: "lateDeliveries", op: "atLeast", value: 3 }], action: decided, level: "gate" };
  await app.approve(await app.propose(gate, "refund"));

  const PYTHONPATH = [installed, join(ROOT, "examples/python"), join(PACKAGE, "tests")].join(delimiter);
  const uvicorn = ["-m", "uvicorn", "serve_refund_agent:app", "--port", "0"];
  const server = spawn(python, uvicorn, { env: { ...reach, ...KEEP_CLEAN, PYTHONPATH } });
  onTestFinished(() => void server.kill());
  let printed = "";
  server.stderr.on("data", (text) => {
    printed += text;
  });
  await expect.poll(() => printed, { timeout: 200_000 }).toMatch(/running on http/);
  const [url] = /http:\/\/[\d.:]+/.exec(printed);

  const agent = remoteAgent(url);
  async function ask() {
    agent.addMessage({ id: crypto.randomUUID(), role: "user", content: "Review A-1043." });
    await agent.runAgent();
    return [agent.messages.at(-1).content, await (await fetch(`${url}/carried-out`)).json()];
  }
  for (const _ of ["first turn", "second turn"]) expect(await ask()).toEqual(["Lessons read: 1", []]);
  expect(JSON.stringify(agent.messages)).not.toContain("approved_lessons");
  expect((await app.traces()).filter(({ checked }) => checked?.outcome === "stopped")).toHaveLength(2);
  await app.admin("POST /v1/kill-switch", { on: true });
  expect(await ask()).toEqual(["Lessons read: 0", ["deny"]]);
});
