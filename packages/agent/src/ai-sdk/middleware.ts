import { retryAnswer, retryStream } from "../retry/model.ts";
import { placeLessons } from "./place-lessons.ts";
import {
  isToolCall,
  type ModelAnswer,
  type ModelFinish,
  type ModelInfo,
  type ModelMiddleware,
  type ModelParams,
  type ModelPart,
} from "./protocol.ts";
import { createReasoningFilter } from "./reasoning.ts";
import type { ModelStep } from "./step.ts";
import { relaxToolChoice, restoreToolChoice } from "./tool-choice.ts";

async function finishStep<End extends ModelFinish>(step: ModelStep, end: End, hasCalls: boolean): Promise<End> {
  const calls = await step.reports();
  const adapter = step.delivery?.adapter;
  if (calls.length === 0 && !adapter) return end;
  const lostEveryCall = end.finishReason.unified === "tool-calls" && !hasCalls;
  return {
    ...end,
    finishReason: lostEveryCall ? { ...end.finishReason, unified: "stop" } : end.finishReason,
    providerMetadata: { ...end.providerMetadata, overrule: { calls, ...(adapter && { adapter }) } },
  };
}

/** Replaces each call that a gate stops with a text that says why. */
async function gateAnswer<Answer extends ModelAnswer>(step: ModelStep, params: ModelParams, answer: Answer) {
  const notices = new Set<ModelPart>();
  const parts = await Promise.all(
    answer.content.map(async (part) => {
      const text = isToolCall(part) && (await step.stop(part));
      if (!text) return part;
      const notice = { type: "text", text };
      notices.add(notice);
      return notice;
    }),
  );
  if (notices.size === 0) return finishStep(step, answer, parts.some(isToolCall));
  relaxToolChoice(params);
  const reasoning = createReasoningFilter((part) => notices.has(part));
  const content = [...parts.flatMap(reasoning.push), ...reasoning.flush()];
  return finishStep(step, { ...answer, content }, content.some(isToolCall));
}

/**
 * Like `gateAnswer`, for a stream. It buffers the arguments of a call that a gate may stop, until the call is complete.
 * Other parts pass straight through.
 */
function gateStream(step: ModelStep, params: ModelParams) {
  const buffered = new Map<string | undefined, ModelPart[]>();
  const stopped = new Set<string | undefined>();
  const reasoning = createReasoningFilter(({ type, id }) => type === "text-start" && stopped.has(id));
  let hasGatedTool: boolean | undefined;
  let hasCalls = false;

  async function gate(part: ModelPart): Promise<ModelPart[]> {
    if (part.type === "finish") return [await finishStep(step, part as ModelPart & ModelFinish, hasCalls)];
    if (part.type === "tool-input-start" && (await step.isGated(part.toolName ?? ""))) buffered.set(part.id, []);
    if (part.type.startsWith("tool-input-") && buffered.get(part.id)?.push(part)) return [];
    if (!isToolCall(part)) return [part];

    const id = part.toolCallId;
    const input = buffered.get(id) ?? [];
    buffered.delete(id);
    const delta = await step.stop(part);
    hasCalls ||= !delta;
    if (!delta) return [...input, part];
    stopped.add(id);
    relaxToolChoice(params);
    return [
      { type: "text-start", id },
      { type: "text-delta", id, delta },
      { type: "text-end", id },
    ];
  }

  return new TransformStream<ModelPart, ModelPart>({
    async transform(part, stream) {
      if (part.type === "reasoning-end")
        hasGatedTool ??= (await Promise.all((params.tools ?? []).map(({ name }) => step.isGated(name)))).includes(true);
      const parts = await gate(part);
      for (const each of hasGatedTool ? parts.flatMap(reasoning.push) : parts) stream.enqueue(each);
    },
    flush(stream) {
      for (const part of reasoning.flush()) stream.enqueue(part);
    },
  });
}

function withLessons<Params extends ModelParams>(params: Params, step: ModelStep): Params {
  const { delivery } = step;
  if (!delivery) return placeLessons(params, step);
  return placeLessons({ ...params, providerOptions: delivery.providerOptions }, { ...step, lessons: delivery.text });
}

/** The statuses with which a server may answer when an adapter is gone, or its files cannot be loaded. */
const ADAPTER_REFUSALS = [400, 404, 422, 500];

/** For `wrapLanguageModel`. A call that a gate stops is taken out of the model's answer, so no `execute` gets it. */
export function createModelMiddleware(
  beginStep: (params: ModelParams, model: ModelInfo) => Promise<ModelStep>,
): ModelMiddleware {
  const steps = new WeakMap<ModelParams, { step: ModelStep; original: ModelParams }>();

  /** If the server refuses an adapter, as when it has just unloaded it, the call is made again with text. */
  async function callModel<Params extends ModelParams, Result>(
    params: Params,
    call: () => PromiseLike<Result>,
    callWith: (params: Params) => PromiseLike<Result>,
  ) {
    const { step, original } = steps.get(params) as { step: ModelStep; original: Params };
    try {
      return { step, params, result: await call() };
    } catch (error) {
      const status = (error as { statusCode?: number } | undefined)?.statusCode;
      if (!step.delivery?.fallBack || !ADAPTER_REFUSALS.includes(status ?? 0)) throw error;
      step.delivery = step.delivery.fallBack(error);
      const asText = withLessons(original, step);
      return { step, params: asText, result: await callWith(asText) };
    }
  }

  return {
    // AI SDK 6 asks for this value, and AI SDK 7 accepts it.
    specificationVersion: "v3",

    async transformParams({ params, model }) {
      restoreToolChoice(params);
      const step = await beginStep(params, model);
      const transformed = withLessons(params, step);
      steps.set(transformed, { step, original: params });
      return transformed;
    },

    async wrapGenerate({ doGenerate, params: given, model }) {
      const { step, params, result } = await callModel(given, doGenerate, (asText) => model.doGenerate(asText));
      const doAgain = (next: typeof params) => model.doGenerate({ ...next, ...step.delivery?.withoutAdapter });
      return gateAnswer(step, params, await retryAnswer(step.retrier, params, { doGenerate: doAgain }, result));
    },

    async wrapStream({ doStream, params: given, model }) {
      const { step, params, result } = await callModel(given, doStream, (asText) => model.doStream(asText));
      const again = {
        doStream: (next: typeof params) => model.doStream({ ...next, ...step.delivery?.withoutAdapter }),
      };
      const stream = step.retrier ? result.stream.pipeThrough(retryStream(step.retrier, params, again)) : result.stream;
      return { ...result, stream: stream.pipeThrough(gateStream(step, params)) };
    },
  };
}
