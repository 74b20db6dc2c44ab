// all-MiniLM-L6-v2 for the peers. Overrule compares notes with the same model.
import { existsSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { basename } from "node:path";
import { Tokenizer } from "@huggingface/tokenizers";
import { env, InferenceSession, Tensor } from "onnxruntime-web";
import { CACHE } from "./model.mjs";

const HUB = process.env.HF_ENDPOINT ?? "https://huggingface.co";
export const DIMENSIONS = 384;

async function fromHub(file) {
  const path = CACHE + basename(file);
  if (!existsSync(path)) {
    const response = await fetch(`${HUB}/Xenova/all-MiniLM-L6-v2/resolve/main/${file}`);
    if (!response.ok) throw new Error(`The model hub answered ${response.status} for ${file}.`);
    writeFileSync(`${path}.partial`, Buffer.from(await response.arrayBuffer()));
    renameSync(`${path}.partial`, path);
  }
  return readFileSync(path);
}

/** Gives a function from a text to its unit vector. Vectors are kept between runs. */
export async function openEmbedder() {
  const file = `${CACHE}vectors.json`;
  const vectors = new Map(existsSync(file) ? JSON.parse(readFileSync(file, "utf8")) : []);
  process.once("exit", () => writeFileSync(file, JSON.stringify([...vectors])));
  let loaded;

  async function load() {
    env.wasm.numThreads = 1;
    const json = async (name) => JSON.parse(await fromHub(name));
    const tokenizer = new Tokenizer(await json("tokenizer.json"), await json("tokenizer_config.json"));
    return { tokenizer, session: await InferenceSession.create(await fromHub("onnx/model_quantized.onnx")) };
  }

  return async (text) => {
    if (vectors.has(text)) return vectors.get(text);
    loaded ??= load();
    const { tokenizer, session } = await loaded;
    const { ids } = tokenizer.encode(text);
    const tensor = (values) => new Tensor("int64", BigInt64Array.from(values, BigInt), [1, ids.length]);
    const { last_hidden_state: states } = await session.run({
      input_ids: tensor(ids),
      attention_mask: tensor(ids.map(() => 1)),
      token_type_ids: tensor(ids.map(() => 0)),
    });
    const sum = new Array(DIMENSIONS).fill(0);
    for (const [index, value] of states.data.entries()) sum[index % DIMENSIONS] += value;
    const length = Math.hypot(...sum);
    vectors.set(
      text,
      sum.map((value) => value / length),
    );
    return vectors.get(text);
  };
}
