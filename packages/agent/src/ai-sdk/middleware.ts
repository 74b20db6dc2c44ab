import type { LanguageModelMiddleware } from "ai";
import type { ModelStep, Params } from "./step.ts";

type Streaming = Awaited<ReturnType<NonNullable<LanguageModelMiddleware["wrapStream"]>>>;
type Part = Streaming["stream"] extends ReadableStream<infer Each> ? Each : never;
type Ending = Pick<Extract<Part, { type: "finish" }>, "finishReason" | "providerMetadata">;

/**
 * Inserts the lessons after the host's system messages, since some providers accept those only at
 * the start.
 */
function withLessons({ prompt, ...params }: Params, content: string | undefined): Params {
  if (!content) return { ...params, prompt };
  const first = prompt.findIndex(({ role }) => role !== "system");
  return { ...params, prompt: prompt.toSpliced(first === -1 ? prompt.length : first, 0, { role: "system", content }) };
}

async function finishStep<End extends Ending>(step: ModelStep, end: End, hasCalls: boolean): Promise<End> {
  const calls = await step.reports();
  if (calls.length === 0) return end;
  const isLeftWithout = end.finishReason.unified === "tool-calls" && !hasCalls;
  return {
    ...end,
    finishReason: isLeftWithout ? { ...end.finishReason, unified: "stop" } : end.finishReason,
    providerMetadata: { ...end.providerMetadata, overrule: { calls } },
  };
}

/**
 * Buffers the streamed arguments of a call that a gate may stop, until the call is complete. Other
 * parts pass straight through.
 */
function gateStream(step: ModelStep) {
  const buffered = new Map<string, Part[]>();
  let hasCalls = false;
  return new TransformStream<Part, Part>({
    async transform(part, stream) {
      if (part.type === "finish") return stream.enqueue(await finishStep(step, part, hasCalls));
      if (part.type === "tool-input-start" && (await step.isGated(part.toolName))) buffered.set(part.id, []);
      const waiting = part.type.startsWith("tool-input-") && "id" in part && buffered.get(part.id as string);
      if (waiting) return void waiting.push(part);
      if (part.type !== "tool-call") return stream.enqueue(part);

      const id = part.toolCallId;
      const delta = await step.stop(part);
      hasCalls ||= !delta;
      const parts: Part[] = delta
        ? [
            { type: "text-start", id },
            { type: "text-delta", id, delta },
            { type: "text-end", id },
          ]
        : [...(buffered.get(id) ?? []), part];
      buffered.delete(id);
      for (const each of parts) stream.enqueue(each);
    },
  });
}

/** For `wrapLanguageModel`. A call that a gate stops is taken out of the model's answer, so no `execute` gets it. */
export function createModelMiddleware(beginStep: (params: Params) => Promise<ModelStep>): LanguageModelMiddleware {
  const steps = new WeakMap<Params, ModelStep>();
  return {
    specificationVersion: "v3",

    async transformParams({ params }) {
      const step = await beginStep(params);
      const transformed = withLessons(params, step.lessons);
      steps.set(transformed, step);
      return transformed;
    },

    async wrapGenerate({ doGenerate, params }) {
      const step = steps.get(params) as ModelStep;
      const answer = await doGenerate();
      const content = await Promise.all(
        answer.content.map(async (part) => {
          const text = part.type === "tool-call" && (await step.stop(part));
          return text ? { type: "text" as const, text } : part;
        }),
      );
      const hasCalls = content.some(({ type }) => type === "tool-call");
      return finishStep(step, { ...answer, content }, hasCalls);
    },

    async wrapStream({ doStream, params }) {
      const { stream, ...rest } = await doStream();
      return { ...rest, stream: stream.pipeThrough(gateStream(steps.get(params) as ModelStep)) };
    },
  };
}
