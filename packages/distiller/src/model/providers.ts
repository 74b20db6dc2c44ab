import type { LanguageModel } from "ai";

interface Settings {
  baseURL: string;
  apiKey: string | undefined;
  fetch: typeof fetch;
}

export type Load = (id: string, settings: Settings) => Promise<Extract<LanguageModel, { specificationVersion: "v3" }>>;

export const loadCompatible: Load = async (id, settings) => {
  const { createOpenAICompatible } = await import("@ai-sdk/openai-compatible");
  return createOpenAICompatible({ ...settings, name: "compatible", supportsStructuredOutputs: true })(id);
};

interface Provider {
  keyVariables: string[];
  urlVariable: string;
  url: string;
  load: Load;
}

/** By the prefix of a model's name. */
export const PROVIDERS: Record<string, Provider> = {
  "openai/": {
    keyVariables: ["OPENAI_API_KEY"],
    urlVariable: "OPENAI_BASE_URL",
    url: "https://api.openai.com/v1",
    // Chat Completions, because the Responses API stores prompts by default and fewer gateways speak it.
    load: async (id, settings) => (await import("@ai-sdk/openai")).createOpenAI(settings).chat(id),
  },
  "anthropic/": {
    keyVariables: ["ANTHROPIC_API_KEY"],
    urlVariable: "ANTHROPIC_BASE_URL",
    url: "https://api.anthropic.com/v1",
    load: async (id, settings) => (await import("@ai-sdk/anthropic")).createAnthropic(settings)(id),
  },
  "google/": {
    keyVariables: ["GOOGLE_GENERATIVE_AI_API_KEY", "GEMINI_API_KEY", "GOOGLE_API_KEY"],
    urlVariable: "GOOGLE_GENERATIVE_AI_BASE_URL",
    url: "https://generativelanguage.googleapis.com/v1beta",
    load: async (id, settings) => (await import("@ai-sdk/google")).createGoogleGenerativeAI(settings)(id),
  },
  "openrouter/": {
    keyVariables: ["OPENROUTER_API_KEY"],
    urlVariable: "OPENROUTER_BASE_URL",
    url: "https://openrouter.ai/api/v1",
    load: loadCompatible,
  },
};
