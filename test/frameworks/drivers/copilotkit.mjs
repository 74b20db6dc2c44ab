import { HttpAgent } from "@ag-ui/client";
import { BuiltInAgent, createCopilotRuntimeHandler, defineTool } from "@copilotkit/runtime/v2";
import { z } from "zod";
import { runtimeFor } from "../recipes/copilotkit.ts";
import { standInModel } from "./stand-in-model.mjs";

/** Clones itself as several adapters do, which drops its middleware. */
class RebuiltAgent extends BuiltInAgent {
  clone() {
    return new RebuiltAgent(this.config);
  }
}

export async function converse(scene) {
  const own = scene.tools.filter(({ asks }) => !asks);
  const runtime = runtimeFor(
    (tools) => new RebuiltAgent({ model: standInModel("v3", scene), tools, maxSteps: 8 }),
    own.map(({ name, schema, run }) => defineTool({ name, description: name, parameters: schema, execute: run })),
  );
  const handler = createCopilotRuntimeHandler({ runtime, basePath: "/api/copilotkit" });
  const page = new HttpAgent({
    url: "http://host.test/api/copilotkit/agent/default/run",
    fetch: (url, init) => handler(new Request(url, init)),
    threadId: scene.threadId,
    initialMessages: [{ id: "asked", role: "user", content: scene.message }],
  });
  // A tool that asks a person is the page's, as with `useHumanInTheLoop`.
  const asking = scene.tools.filter(({ asks }) => asks);
  const tools = asking.map(({ name, schema }) => ({ name, description: name, parameters: z.toJSONSchema(schema) }));
  await page.runAgent({ tools });
  if (!scene.answer) return;
  await scene.settled();
  const call = page.messages.flatMap(({ toolCalls = [] }) => toolCalls).at(-1);
  if (scene.answer.approved) await asking[0].run(JSON.parse(call.function.arguments));
  page.addMessage({ id: "answer", role: "tool", toolCallId: call.id, content: JSON.stringify(scene.answer) });
  await page.runAgent({ tools });
}
