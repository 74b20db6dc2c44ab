import { baseModelSchema, type Kind, type Recall } from "@overrule/core";
import type { ModelInfo, ModelParams, ProviderMetadata } from "../ai-sdk/protocol.ts";
import type { Link } from "../link.ts";
import { ALL_OFF, type ModelServerOptions, readModelServer } from "./model-server.ts";

type Named = NonNullable<Recall["adapter"]>;

/** How one model call gets its lessons. */
export interface Delivery {
  /** The adapter's id, if one is applied. */
  adapter?: string;
  /** What the model still has to read. */
  text: string | undefined;
  providerOptions: ProviderMetadata | undefined;
  /** For a second attempt, which an adapter was not trained for: it learned one turn, and has just failed at it. */
  withoutAdapter?: Pick<Delivery, "providerOptions">;
  /** Reports that the server refused the adapter, and gives the delivery by text. */
  fallBack?(error: unknown): Delivery;
}

const callsIn = ({ prompt }: ModelParams) =>
  prompt.flatMap((message) => (message.role === "assistant" ? message.content : []));

/** An adapter has learned to propose, so it must not run on the steps that follow, such as the reply to the person. */
const hasProposed = (kind: Kind, params: ModelParams, { answer }: Named) =>
  callsIn(params).some((part) =>
    answer === "tool" ? part.type === "tool-call" && part.toolName === kind.tool : part.type === "text",
  );

async function hasSystemPrompt({ prompt }: ModelParams, { system }: Named) {
  const given = prompt.flatMap((message) => (message.role === "system" ? message.content : [])).join("\n\n");
  const digest = await crypto.subtle.digest("SHA-256", new TextEncoder().encode(given.slice(0, system.length)));
  return Array.from(new Uint8Array(digest), (byte) => byte.toString(16).padStart(2, "0")).join("") === system.sha256;
}

/** Asks the model's server what it runs. Never rejects: whatever goes wrong, the lessons are given as text. */
export async function prepareAdapters(link: Link, options: ModelServerOptions, params: ModelParams, model: ModelInfo) {
  const asText = (why: string, cause?: unknown) =>
    void link.onFailure("Lessons are given as text, and not by an adapter", new Error(why, { cause }));

  // Only this provider passes extra fields on to the server. Any other would drop the adapter without a word.
  const key = model.providerOptionsName;
  const server =
    key === undefined
      ? asText(
          "The model must come from `createOpenAICompatible`, and Overrule's middleware must be the last in the list.",
        )
      : await readModelServer(options, model.modelId).catch((error) =>
          asText(`The model server at ${options.baseURL} did not say what it runs. ${error.message}`, error),
        );
  const baseModel = baseModelSchema.safeParse(server?.baseModel).data;
  const withFields = (fields: object): ProviderMetadata | undefined =>
    key === undefined
      ? params.providerOptions
      : { ...params.providerOptions, [key]: { ...params.providerOptions?.[key], ...fields } };

  async function deliver(kind: Kind, recall: Partial<Pick<Recall, "text" | "adapter">>): Promise<Delivery> {
    const byText = { text: recall.text, providerOptions: withFields(server?.fieldsForNone ?? ALL_OFF) };
    const adapter = recall.adapter;
    if (!server || !adapter || adapter.baseModel !== baseModel || hasProposed(kind, params, adapter)) return byText;
    const callsTool = params.tools?.some(({ name }) => name === kind.tool) ?? false;
    if (callsTool !== (adapter.answer === "tool")) {
      const [learned, asked] = callsTool ? ["in text", "offers"] : ["by a tool call", "does not offer"];
      return asText(`Adapter ${adapter.id} answers ${learned}, and this request ${asked} the kind's tool.`) ?? byText;
    }
    const fields = server.fieldsFor(adapter.id);
    if (!fields)
      return asText(`The model server has not loaded adapter ${adapter.id}. Run \`overrule adapters sync\`.`) ?? byText;
    // Its evaluation says nothing of another system prompt, so there the model also reads the lessons.
    const text = (await hasSystemPrompt(params, adapter)) ? adapter.text : recall.text;
    const fallBack = (error: unknown) => asText(`The model server refused adapter ${adapter.id}.`, error) ?? byText;
    const withoutAdapter = { providerOptions: byText.providerOptions };
    return { adapter: adapter.id, text, providerOptions: withFields(fields), withoutAdapter, fallBack };
  }
  return { baseModel, deliver };
}
