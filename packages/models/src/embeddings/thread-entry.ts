// The worker thread that runs a local embedding model. The build puts ONNX Runtime's WebAssembly file beside it, which
// spares users a native package and its install script.
import { readFile } from "node:fs/promises";
import { parentPort, workerData } from "node:worker_threads";
import { Tokenizer } from "@huggingface/tokenizers";
import { env, InferenceSession, Tensor } from "onnxruntime-web/wasm";
import { unitVector } from "./embedder.ts";
import type { EmbedAnswer, EmbedRequest } from "./local-model.ts";
import type { ModelFiles } from "./model-files.ts";

/** The length at which these models were trained. */
const MAX_TOKENS = 128;
const MAX_CHARACTERS = MAX_TOKENS * 12;

const files = workerData as ModelFiles;
const readJson = async (path: string) => JSON.parse(await readFile(path, "utf8"));

env.logLevel = "error";
env.wasm.numThreads = 1;
env.wasm.wasmBinary = await readFile(new URL("./ort-wasm-simd-threaded.wasm", import.meta.url));
const tokenizer = new Tokenizer(await readJson(files.tokenizer), await readJson(files.tokenizerConfig));
const session = await InferenceSession.create(await readFile(files.weights));

/** One text at a time: a quantized model scales by the whole batch, so a text's vector would depend on its neighbours. */
async function embed(text: string) {
  const all: number[] = tokenizer.encode(text.slice(0, MAX_CHARACTERS)).ids;
  const ids = all.length > MAX_TOKENS ? [...all.slice(0, MAX_TOKENS - 1), ...all.slice(-1)] : all;
  const inputs: Record<string, number[]> = { input_ids: ids, attention_mask: ids.map(() => 1) };
  const tensorFor = (name: string) =>
    new Tensor("int64", BigInt64Array.from(inputs[name] ?? ids.map(() => 0), BigInt), [1, ids.length]);
  const outputs = await session.run(Object.fromEntries(session.inputNames.map((name) => [name, tensorFor(name)])));
  const { data, dims } = outputs.sentence_embedding ?? (outputs[session.outputNames[0] as string] as Tensor);

  // Mean pooling. The sum has the same direction as the mean.
  const sum = new Float32Array(dims.at(-1) as number);
  for (let index = 0; index < data.length; index++) (sum[index % sum.length] as number) += data[index] as number;
  return unitVector(sum);
}

/** The shortest request goes first, text by text, so that a recall never waits for the distiller's long list. */
const pending: (EmbedRequest & { vectors: Float32Array[] })[] = [];
const answer = (message: EmbedAnswer) => parentPort?.postMessage(message);

async function embedNext() {
  const remaining = (request: (typeof pending)[number]) => request.texts.length - request.vectors.length;
  const request = pending.reduce((shortest, other) => (remaining(other) < remaining(shortest) ? other : shortest));
  request.vectors.push(await embed(request.texts[request.vectors.length] as string));
  if (remaining(request) === 0) {
    pending.splice(pending.indexOf(request), 1);
    answer({ id: request.id, vectors: request.vectors });
  }
  if (pending.length > 0) setImmediate(embedNext);
}

parentPort?.on("message", (request: EmbedRequest) => {
  if (pending.push({ ...request, vectors: [] }) === 1) void embedNext();
});
