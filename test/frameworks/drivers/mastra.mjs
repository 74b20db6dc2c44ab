import { Mastra } from "@mastra/core/mastra";
import { InMemoryStore } from "@mastra/core/storage";
import { createTool } from "@mastra/core/tools";
import { agentFor } from "../recipes/mastra.ts";
import { standInModel } from "./stand-in-model.mjs";

export async function converse(scene) {
  const tools = Object.fromEntries(
    scene.tools.map(({ name, schema, resultSchema, run, asks }) => [
      name,
      createTool({
        id: name,
        description: name,
        inputSchema: schema,
        outputSchema: resultSchema,
        execute: run,
        requireApproval: asks,
      }),
    ]),
  );
  const storage = new InMemoryStore();
  function newAgent() {
    const agent = agentFor({}, scene.threadId, standInModel("v4", scene), tools);
    return new Mastra({ agents: { agent }, storage, logger: false }).getAgent("agent");
  }
  const stream = await newAgent().stream(scene.message);
  await stream.consumeStream();
  if (!scene.answer) return;
  const { runId } = stream;
  const { approved, reason } = scene.answer;
  const resumed = await (approved
    ? newAgent().approveToolCall({ runId })
    : newAgent().declineToolCall({ runId, reason }));
  await resumed.consumeStream();
}
