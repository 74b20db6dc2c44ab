import { Mastra } from "@mastra/core/mastra";
import { InMemoryStore } from "@mastra/core/storage";
import { createTool } from "@mastra/core/tools";
import { tool } from "ai";
import { agentFor } from "../recipes/mastra.ts";
import { standInModel } from "./stand-in-model.mjs";

function toolsOf({ tools, variant: { aiSdkTools, suspends, inPage, byRun, twice } = {} }) {
  const each = tools.map(({ name, schema: inputSchema, resultSchema, run, asks }) => {
    const base = { id: name, description: name, inputSchema };
    const askFirst = (args, { agent: { resumeData, suspend } }) =>
      resumeData ? (resumeData.approved ? run(args) : "Not paid") : suspend({});
    if (aiSdkTools) return [name, tool({ ...base, execute: run, needsApproval: asks })];
    if (inPage && name === "refund_deposit") return [name, createTool(base)];
    if (suspends && asks) return [name, createTool({ ...base, execute: askFirst })];
    const requireApproval = asks && !byRun && (twice !== "unasked" || (({ amount }) => amount > 20));
    return [name, createTool({ ...base, outputSchema: resultSchema, execute: run, requireApproval })];
  });
  return Object.fromEntries(each);
}

export async function converse(scene) {
  const { inToolset, suspends, twice, byRun } = scene.variant ?? {};
  const [tools, storage, refund] = [toolsOf(scene), new InMemoryStore(), scene.calls[1]];
  if (twice) scene.calls[1] = [refund, { ...refund, id: "second", args: { ...refund.args, amount: 20 } }];
  function newAgent() {
    const agent = agentFor({}, scene.threadId, standInModel("v4", scene), inToolset ? {} : tools);
    return new Mastra({ agents: { agent }, storage, logger: false }).getAgent("agent");
  }
  async function finished(started) {
    const stream = await started;
    await stream.consumeStream();
    await scene.settled();
    return stream;
  }
  const options = {
    ...(inToolset && { toolsets: { tools } }),
    ...(byRun && { requireToolApproval: ({ toolName }) => toolName === refund.name }),
  };
  const { runId } = await finished(newAgent().stream(scene.message, options));
  if (!scene.answer) return;
  const { approved, reason } = scene.answer;
  const call = { runId, toolCallId: refund.id };
  if (suspends) await finished(newAgent().resumeStream(scene.answer, call));
  else await finished(approved ? newAgent().approveToolCall(call) : newAgent().declineToolCall({ ...call, reason }));
  const second = { runId, toolCallId: "second" };
  if (twice === "declined") await finished(newAgent().declineToolCall({ ...second, reason: "Too much" }));
  else if (twice === true) await finished(newAgent().approveToolCall(second));
}
