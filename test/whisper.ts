// OpenAI's Whisper tiny as a host's `transcription` function, on ONNX Runtime. It downloads 40 MB on first use.
import { readFile } from "node:fs/promises";
import { Tokenizer } from "@huggingface/tokenizers";
import { env, InferenceSession, Tensor } from "onnxruntime-web";
import { downloadFromHub } from "../packages/models/src/hub/download.ts";

const [RATE, WINDOW, HOP, BANDS, FRAMES] = [16_000, 400, 160, 80, 3000];
const [HEADS, HEAD_SIZE] = [6, 64];
/** Start of transcript, English, transcribe, no timestamps. */
const PROMPT = [50258, 50259, 50359, 50363];
const END = 50257;
const MAX_TOKENS = 60;

/** Triangular filters on Slaney's mel scale, which is linear below 1 kHz and logarithmic above. */
function melFilters() {
  const step = Math.log(6.4) / 27;
  const top = 15 + Math.log(RATE / 2 / 1000) / step;
  const toHertz = (mel) => (mel < 15 ? (mel * 200) / 3 : 1000 * Math.exp((mel - 15) * step));
  return Array.from({ length: BANDS }, (_, band) => {
    const [low, peak, high] = [0, 1, 2].map((offset) => toHertz((top * (band + offset)) / (BANDS + 1)));
    return Array.from({ length: WINDOW / 2 + 1 }, (_, bin) => {
      const hertz = (bin * RATE) / WINDOW;
      return (Math.max(0, Math.min((hertz - low) / (peak - low), (high - hertz) / (high - peak))) * 2) / (high - low);
    });
  });
}

/** The log-mel spectrogram of the first 30 seconds, band by band. */
function spectrogram(samples) {
  const filters = melFilters();
  const [cos, sin] = [Math.cos, Math.sin].map((wave) =>
    Float64Array.from({ length: WINDOW }, (_, n) => wave((2 * Math.PI * n) / WINDOW)),
  );
  const levels = new Float32Array(BANDS * FRAMES).fill(-10);
  for (let frame = 0; frame < Math.min(FRAMES, samples.length / HOP); frame++) {
    const windowed = cos.map((value, n) => ((samples[frame * HOP + n - WINDOW / 2] ?? 0) * (1 - value)) / 2);
    const power = filters[0].map((_, bin) => {
      let [real, imaginary] = [0, 0];
      for (let n = 0; n < WINDOW; n++) {
        real += windowed[n] * cos[(bin * n) % WINDOW];
        imaginary += windowed[n] * sin[(bin * n) % WINDOW];
      }
      return real ** 2 + imaginary ** 2;
    });
    for (const [band, filter] of filters.entries()) {
      const energy = filter.reduce((sum, weight, bin) => sum + weight * power[bin], 0);
      levels[band * FRAMES + frame] = Math.log10(Math.max(energy, 1e-10));
    }
  }
  const floor = levels.reduce((a, b) => Math.max(a, b)) - 8;
  return levels.map((level) => (Math.max(level, floor) + 4) / 4);
}

export async function whisper({ audio }) {
  env.wasm.numThreads = 1;
  env.logLevel = "error";
  const load = async (file) => readFile(await downloadFromHub({ repo: "Xenova/whisper-tiny", file }));
  const open = async (name) =>
    InferenceSession.create(await load(`onnx/${name}_quantized.onnx`), { logSeverityLevel: 3 });
  const [encoder, decoder] = [await open("encoder_model"), await open("decoder_model_merged")];
  const tokenizer = new Tokenizer(
    JSON.parse(await load("tokenizer.json")),
    JSON.parse(await load("tokenizer_config.json")),
  );

  const samples = Float32Array.from(new Int16Array(audio.slice(44).buffer), (sample) => sample / 0x8000);
  const encoded = await encoder.run({ input_features: new Tensor(spectrogram(samples), [1, BANDS, FRAMES]) });
  const pastNames = decoder.inputNames.filter((name) => name.startsWith("past_key_values"));
  const past = Object.fromEntries(
    pastNames.map((name) => [name, new Tensor(new Float32Array(), [1, HEADS, 0, HEAD_SIZE])]),
  );
  const tokens = [];
  while (tokens.at(-1) !== END && tokens.length < MAX_TOKENS) {
    const isFirst = tokens.length === 0;
    const ids = isFirst ? PROMPT : tokens.slice(-1);
    const output = await decoder.run({
      ...past,
      input_ids: new Tensor(BigInt64Array.from(ids, BigInt), [1, ids.length]),
      encoder_hidden_states: encoded.last_hidden_state,
      use_cache_branch: new Tensor("bool", [!isFirst], [1]),
    });
    for (const name of pastNames)
      if (isFirst || name.includes("decoder")) past[name] = output[name.replace("past_key_values", "present")];
    const scores = output.logits.data.slice(-output.logits.dims[2]).subarray(0, END + 1);
    tokens.push(scores.reduce((best, score, token) => (score > scores[best] ? token : best), 0));
  }
  return tokenizer.decode(tokens, { skip_special_tokens: true });
}
