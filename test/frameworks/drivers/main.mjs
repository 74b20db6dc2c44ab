// Plays the same conversations through one framework's recipe, and prints what the model and the tools saw.
// Usage: node main.mjs DRIVER SCENES_AS_JSON [--ai-6]
import { registerHooks } from "node:module";
import { setTimeout } from "node:timers/promises";
import { defineAgent } from "overrule";
import { connectOverrule, currentToolCall } from "overrule/agent";
import { z } from "zod";

const [name, scenes, flag] = process.argv.slice(2);

// CopilotKit and the AI SDK 6 are in the repository's own install.
const root = new URL("../../../", import.meta.url);
registerHooks({
  resolve(specifier, context, next) {
    if (context.parentURL?.includes("/node_modules/")) return next(specifier, context);
    const isOfSix = flag === "--ai-6" && /^(?:ai|@ai-sdk\/.*)$/.test(specifier);
    const from = specifier.startsWith("@copilotkit/") ? "apps/demo-refunds/package.json" : isOfSix && "package.json";
    return next(specifier, from ? { ...context, parentURL: new URL(from, root).href } : context);
  },
});

const errors = [];
const { OVERRULE_URL: url, OVERRULE_KEY: key, OVERRULE_CAPTURE_KEY: captureKey } = process.env;
const onError = ({ message, cause }) => errors.push(`${message}: ${cause?.message}`);
const pending = [];
globalThis.overrule = connectOverrule({ url, key, captureKey, onError, waitUntil: (work) => pending.push(work) });
globalThis.support = defineAgent({ name: "desk" });

/** Resolves once nothing is being stored, as by the time that a person answers. */
async function settled() {
  while (pending.length > 0) {
    await Promise.all(pending.splice(0));
    await setTimeout(50);
  }
}

const driver = await import(`./${name}.mjs`);
const seen = {};
for (const { threadId, record, answer, variant } of JSON.parse(scenes)) {
  const [prompts, refunded, lookedUpIn] = [[], [], []];
  const { rental_id, deposit: amount } = record;
  const tools = [
    {
      name: "get_rental",
      schema: z.object({ rental_id: z.string() }),
      resultSchema: z.object({ rental_id: z.string(), deposit: z.number(), damaged: z.boolean() }),
      run: async () => lookedUpIn.push(currentToolCall()) && record,
    },
    {
      name: "refund_deposit",
      schema: z.object({ rental_id: z.string(), amount: z.number() }),
      resultSchema: z.object({ refund_id: z.string() }),
      run: async (args) => refunded.push(args) && { refund_id: "F-1" },
      asks: !!answer,
    },
  ];
  const calls = [
    { id: "lookup", name: "get_rental", args: { rental_id } },
    { id: "refund", name: "refund_deposit", args: { rental_id, amount } },
  ];
  // Where a gate sends the call back for a second attempt, the model insists.
  if (record.damaged) calls.push({ ...calls[1], id: "again" });
  await driver.converse({ threadId, message: "Refund the deposit.", tools, calls, prompts, answer, variant, settled });
  seen[threadId] = { prompts, refunded, lookedUpIn };
}
await settled();
process.stdout.write(`${JSON.stringify({ ...seen, errors, more: await driver.more?.() })}\n`, () => process.exit());
