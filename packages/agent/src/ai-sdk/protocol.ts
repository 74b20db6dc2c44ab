// The part of the AI SDK's provider protocol that Overrule uses. It is the same in AI SDK 6 (specification v3) and 7
// (v4). It is declared here, not imported from `ai`, so that our types fit whichever version the host has.

/** Keyed by provider, as in `{ openai: { itemId } }`. */
export type ProviderMetadata = Record<string, Record<string, unknown>>;

type PromptPart =
  | { type: "text" | "reasoning"; text: string }
  | { type: "tool-call"; toolCallId: string; toolName: string; input: unknown }
  | { type: "tool-result"; toolCallId: string; toolName: string; output: unknown }
  | { type: "file" | "reasoning-file" | "custom" | "tool-approval-response" };

export type PromptMessage =
  { role: "system"; content: string } | { role: "user" | "assistant" | "tool"; content: PromptPart[] };

/** The options of one model call. */
export interface ModelParams {
  prompt: PromptMessage[];
  tools?: { name: string }[];
  toolChoice?: { type: string };
  headers?: Record<string, string | undefined>;
  providerOptions?: ProviderMetadata;
  abortSignal?: AbortSignal;
}

/** A part of a model's answer or of its stream. Which fields it has depends on `type`. */
export interface ModelPart {
  type: string;
  id?: string;
  text?: string;
  delta?: string;
  toolName?: string;
  providerExecuted?: boolean;
  providerMetadata?: ProviderMetadata;
}

export interface ToolCall extends ModelPart {
  type: "tool-call";
  toolCallId: string;
  toolName: string;
  /** The arguments, as JSON. */
  input: string;
}

export const isToolCall = (part: ModelPart): part is ToolCall => part.type === "tool-call";

/** What a whole answer and a stream's `finish` part have in common. */
export interface ModelFinish {
  finishReason: { unified: string };
  providerMetadata?: ProviderMetadata;
}

export interface ModelAnswer extends ModelFinish {
  content: ModelPart[];
}

export interface ModelStream {
  stream: ReadableStream<ModelPart>;
}

/** The wrapped model. */
export interface ModelInfo {
  modelId: string;
  specificationVersion?: string;
  /** Only a model of `@ai-sdk/openai-compatible` has it. It sends the provider options under this key to its server. */
  providerOptionsName?: string;
}

/** A middleware for `wrapLanguageModel`, in AI SDK 6 or 7. */
export interface ModelMiddleware {
  readonly specificationVersion: "v3";
  transformParams<Params extends ModelParams>(options: { params: Params; model: { modelId: string } }): Promise<Params>;
  wrapGenerate<Params extends ModelParams, Answer extends ModelAnswer>(options: {
    params: Params;
    model: { doGenerate(params: Params): PromiseLike<Answer> };
    doGenerate(): PromiseLike<Answer>;
  }): Promise<Answer>;
  wrapStream<Params extends ModelParams, Stream extends ModelStream>(options: {
    params: Params;
    model: { doStream(params: Params): PromiseLike<Stream> };
    doStream(): PromiseLike<Stream>;
  }): Promise<Stream>;
}
