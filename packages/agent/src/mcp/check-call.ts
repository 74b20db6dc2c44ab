import type { Client } from "@overrule/client";
import { checkSchema, MAX_STEPS } from "@overrule/core";
import { readCall, readLookup } from "@overrule/events";
import { z } from "zod";

const call = z.object({ name: z.string(), arguments: z.record(z.string(), z.unknown()) });

export const checkCallInput = z.object({
  agent: z.string().describe("The agent's name"),
  earlier: z
    .array(call.extend({ result: z.unknown() }))
    .max(MAX_STEPS)
    .describe("The tool calls that you have made for this case, oldest first, each with its whole result"),
  call: call.optional().describe("The call that you mean to make. Leave it out to get the lessons for the last result"),
});

export const checkCallOutput = {
  outcome: checkSchema.shape.outcome.optional(),
  advised: call.nullable().optional(),
  text: z.string(),
};

/** An agent's facts come from its tool results, so the MCP client sends those instead of facts. */
export async function checkCall(
  client: Client,
  given: z.infer<typeof checkCallInput>,
  budget?: number,
): Promise<object> {
  const [kind, run] = [given.agent, { calls: given.earlier }];
  if (!given.call) return { text: (await client("POST /v1/recall", { kind, ...readLookup(run), budget })).text };
  const { facts, proposed, called, callOf } = readCall(run, given.call);
  // Nothing is kept between requests, so the client may have read and applied any lesson that bears on its call.
  const question = { kind, facts, proposed, tools: called };
  const first = await client("POST /v1/check", question);
  const known = first.advice?.lessons.map(({ id, version }) => ({ id, version })) ?? [];
  const { outcome, text, advice } = known.length > 0 ? await client("POST /v1/check", { ...question, known }) : first;
  if (!advice) throw new Error(`"${kind}" is a kind of decision, not an agent. Use the tool check.`);
  return { outcome, advised: callOf(advice.action), text: text || advice.text };
}
