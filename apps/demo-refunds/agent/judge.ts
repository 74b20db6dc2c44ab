import { modelFromEnv } from "overrule/server";

const THREAT = /\bcharge ?backs?\b|\b(?:dispute|reverse) (?:the|this|my) (?:charge|payment)\b/i;

async function model() {
  const configured = modelFromEnv();
  if (!configured) throw new Error("OVERRULE_MODEL names no model.");
  return configured.load();
}

/** Says whether a message threatens a chargeback: by the model where there is one, and otherwise by its words. */
export const judge =
  process.env.OVERRULE_MODEL && !process.env.DEMO_MODEL_FOR_AGENTS_ONLY
    ? { model }
    : { answer: ({ text }: { text: string }) => THREAT.test(text) };
