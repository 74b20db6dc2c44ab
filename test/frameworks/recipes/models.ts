// Only compiled: a host's models go into Overrule, and Overrule's go into the host's SDK.
import { openai } from "@ai-sdk/openai";
import { generateText } from "ai";
import { createOverrule, modelFromEnv } from "overrule/server";

createOverrule({ agents: [support], identify: () => null, judge: { model: openai("gpt-5-mini") } });

const configured = modelFromEnv();
if (configured) await generateText({ model: await configured.load(), prompt: "Hello" });
