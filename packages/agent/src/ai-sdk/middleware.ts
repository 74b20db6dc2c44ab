import { retryAnswer, retryStream } from "../retry/model.ts";
import { placeLessons } from "./place-lessons.ts";
import {
  isToolCall,
  type ModelAnswer,
  type ModelFinish,
  type ModelMiddleware,
  type ModelParams,
  type ModelPart,
} from "./protocol.ts";
import { createReasoningFilter } from "./reasoning.ts";
import type { ModelStep } from "./step.ts";
import { relaxToolChoice, restoreToolChoice } from "./tool-choice.ts";

async function finishStep<End extends ModelFinish>(step: ModelStep, end: End, hasCalls: boolean): Promise<End> {
  const calls = await step.reports();
  if (calls.length === 0) return end;
  const lostEveryCall = end.finishReason.unified === "tool-calls" && !hasCalls;
  return {
    ...end,
    finishReason: lostEveryCall ? { ...end.finishReason, unified: "stop" } : end.finishReason,
    providerMetadata: { ...end.providerMetadata, overrule: { calls } },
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

/** For `wrapLanguageModel`. A call that a gate stops is taken out of the model's answer, so no `execute` gets it. */
export function createModelMiddleware(beginStep: (params: ModelParams) => Promise<ModelStep>): ModelMiddleware {
  const steps = new WeakMap<ModelParams, ModelStep>();
  return {
    // AI SDK 6 asks for this value, and AI SDK 7 accepts it.
    specificationVersion: "v3",

    async transformParams({ params }) {
      restoreToolChoice(params);
      const step = await beginStep(params);
      const transformed = placeLessons(params, step);
      steps.set(transformed, step);
      return transformed;
    },

    async wrapGenerate({ doGenerate, params, model }) {
      const step = steps.get(params) as ModelStep;
      return gateAnswer(step, params, await retryAnswer(step.retrier, params, model, await doGenerate()));
    },

    async wrapStream({ doStream, params, model }) {
      const step = steps.get(params) as ModelStep;
      const result = await doStream();
      const stream = step.retrier ? result.stream.pipeThrough(retryStream(step.retrier, params, model)) : result.stream;
      return { ...result, stream: stream.pipeThrough(gateStream(step, params)) };
    },
  };
}
