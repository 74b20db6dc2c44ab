import { argumentsIn, asObject, isNamedAsLookup } from "@overrule/core";
import {
  isToolCall,
  type ModelAnswer,
  type ModelParams,
  type ModelPart,
  type ModelStream,
  type PromptMessage,
} from "../ai-sdk/protocol.ts";
import { relaxToolChoice } from "../ai-sdk/tool-choice.ts";
import type { Call } from "../run-checks.ts";
import { type Retrier, sendBack } from "./retry.ts";

/** The calls of a model's parts. Each part gives the same object every time, by which a step knows it again. */
const calls = new WeakMap<ModelPart, Call>();

export function callOf(part: ModelPart & { toolCallId: string; toolName: string; input: string }) {
  const call = calls.get(part) ?? { id: part.toolCallId, name: part.toolName, args: argumentsIn(part.input) };
  calls.set(part, call);
  return call;
}

const callsIn = (parts: readonly ModelPart[]) => parts.filter(isToolCall).map(callOf);

/** A provider has run this call already, so its answer can be neither asked for again nor discarded. */
const hasRun = (part: ModelPart) => isToolCall(part) && !!part.providerExecuted && !isNamedAsLookup(part.toolName);

/** The first attempt as the model must see it again. Providers need its reasoning and their metadata back. */
function asMessage(parts: readonly ModelPart[]) {
  const content = parts.flatMap((part): object[] => {
    const { type, text, providerMetadata: providerOptions } = part;
    if (type === "reasoning" || (type === "text" && text)) return [{ type, text, providerOptions }];
    if (!isToolCall(part) || part.providerExecuted) return [];
    const { toolCallId, toolName } = part;
    return [{ type, toolCallId, toolName, input: asObject(callOf(part).args) ?? {}, providerOptions }];
  });
  return { role: "assistant", content } as PromptMessage;
}

/** Token counts are nested numbers, whose shape differs between versions of the SDK. */
function sum(a: unknown, b: unknown): unknown {
  if (typeof a === "number" && typeof b === "number") return a + b;
  const [first, second] = [asObject(a), asObject(b)];
  if (!first || !second) return b ?? a;
  return Object.fromEntries(Object.keys({ ...first, ...second }).map((key) => [key, sum(first[key], second[key])]));
}

const withUsageOf = <End extends object>(end: End, other: object | undefined): End => ({
  ...end,
  usage: sum(asObject(other)?.usage, asObject(end)?.usage),
});

/** Asks the model again if a lesson objects to `first`. Gives its second answer, and whether that replaces the first. */
async function secondAttempt<Params extends ModelParams, Answer extends { content: ModelPart[] }>(
  retrier: Retrier,
  params: Params,
  first: readonly ModelPart[],
  ask: (params: Params) => PromiseLike<Answer>,
) {
  const own = first.filter(({ providerExecuted }) => !providerExecuted);
  const sent = first.some(hasRun) ? undefined : await sendBack(retrier, callsIn(own));
  if (!sent) return undefined;
  const results = sent.results.map(({ call: { id, name }, text }) => ({
    type: "tool-result" as const,
    toolCallId: id,
    toolName: name,
    output: { type: "error-text", value: text },
  }));
  try {
    const answer = await ask({
      ...params,
      prompt: [...params.prompt, asMessage(first), { role: "tool", content: results }],
    });
    const second = callsIn(answer.content);
    const isAccepted = answer.content.some(hasRun) || (await sent.accepts(second));
    if (!isAccepted) retrier.restore();
    else if (second.length === 0) relaxToolChoice(params);
    return { answer, isAccepted };
  } catch (error) {
    retrier.restore();
    // The first attempt's calls must not run after the host has cancelled.
    if (params.abortSignal?.aborted) throw error;
    retrier.onFailure(error);
  }
}

/** The model's answer, or its second one if a lesson sent the first back. The usage is that of both. */
export async function retryAnswer<Params extends ModelParams, Answer extends ModelAnswer>(
  retrier: Retrier | undefined,
  params: Params,
  model: { doGenerate(params: Params): PromiseLike<Answer> },
  first: Answer,
) {
  const second = retrier && (await secondAttempt(retrier, params, first.content, (next) => model.doGenerate(next)));
  if (!second) return first;
  return second.isAccepted ? withUsageOf(second.answer, first) : withUsageOf(first, second.answer);
}

/** Joins a stream's deltas into the parts of a whole answer. */
function contentOf(parts: readonly ModelPart[]) {
  const content: ModelPart[] = [];
  const open = new Map<string, ModelPart>();
  for (const part of parts) {
    const [, type, phase] = /^(text|reasoning)-(start|delta|end)$/.exec(part.type) ?? [];
    if (isToolCall(part)) content.push(part);
    if (!type) continue;
    const whole = (phase !== "start" && open.get(type + part.id)) || { type, text: "" };
    if (open.get(type + part.id) !== whole) content.push(whole);
    open.set(type + part.id, whole);
    whole.text += part.delta ?? "";
    whole.providerMetadata = part.providerMetadata ?? whole.providerMetadata;
  }
  return content;
}

async function readWhole({ stream }: ModelStream) {
  const parts: ModelPart[] = [];
  await stream.pipeTo(new WritableStream({ write: (part) => void parts.push(part) }));
  const failure = parts.find(({ type }) => type === "error");
  if (failure) throw asObject(failure)?.error;
  return { parts, content: contentOf(parts) };
}

const isFinish = ({ type }: ModelPart) => type === "finish";
const isOfCall = ({ type }: ModelPart) => type === "tool-call" || type.startsWith("tool-input-");

/**
 * Like `retryAnswer`, for a stream. Parts pass straight through until a proposal begins, and are then held until the
 * answer ends, because the SDK runs a call as soon as it arrives.
 */
export function retryStream<Params extends ModelParams>(
  retrier: Retrier,
  params: Params,
  model: { doStream(params: Params): PromiseLike<ModelStream> },
) {
  const passed: ModelPart[] = [];
  const held: ModelPart[] = [];

  async function settle() {
    const finish = held.find(isFinish);
    // A call that has passed is running. Unless it only reads, a second attempt might repeat its effect.
    const hasActed = callsIn(passed).some(({ name }) => !isNamedAsLookup(name));
    if (!finish || hasActed || held.some(({ type }) => type === "error")) return held;
    const first = contentOf([...passed, ...held]).filter((part) => !passed.includes(part));
    const second = await secondAttempt(retrier, params, first, async (next) => readWhole(await model.doStream(next)));
    if (!second) return held;
    const { parts } = second.answer;
    const ending = parts.find(isFinish);
    if (!second.isAccepted) return held.map((part) => (part === finish ? withUsageOf(part, ending) : part));
    return [
      ...held.filter((part) => !isOfCall(part) && !isFinish(part)),
      ...parts.filter(({ type }) => type !== "stream-start" && type !== "finish"),
      withUsageOf(ending ?? finish, ending && finish),
    ];
  }

  return new TransformStream<ModelPart, ModelPart>({
    async transform(part, stream) {
      const holds = held.length > 0 || (isOfCall(part) && !!part.toolName && (await retrier.covers(part.toolName)));
      (holds ? held : passed).push(part);
      if (!holds) stream.enqueue(part);
    },
    async flush(stream) {
      for (const part of await settle()) stream.enqueue(part);
    },
  });
}
