import type { Embedder } from "./embedder.ts";

/** Each row says one thing twice in English, and once in another language. */
const SAMPLES = [
  ["Always state prices including tax.", "quote amounts with the tax already added", "Gib Preise immer mit Steuer an."],
  [
    "Don't book meetings on Fridays.",
    "no calls or meetings on a Friday, please",
    "No programes reuniones los viernes.",
  ],
  ["Keep your answers short.", "too long, be brief in your replies", "Fais des réponses courtes."],
  [
    "Check the stock before you take an order.",
    "see whether we have it in inventory first, then order",
    "注文の前に在庫を確認して。",
  ],
  ["Never share a password by email.", "passwords must not be sent in emails", "Никогда не отправляй пароль по почте."],
  ["Use metric units.", "we measure in metres and kilos, not feet and pounds", "请使用公制单位。"],
] as const;

/** On the model's own scale, a multilingual model puts a translation at about 1, and an English one below 0.3. */
const MIN_TRANSLATION_SCORE = 0.6;

const dot = (a: Float32Array, b: Float32Array) => a.reduce((sum, value, index) => sum + value * (b[index] ?? 0), 0);
const mean = (values: number[]) => values.reduce((sum, value) => sum + value, 0) / values.length;

/** Measures what an unknown model's similarities mean, and whether it reads more than English. */
export async function calibrate(embed: Embedder["embed"]): Promise<Pick<Embedder, "scale" | "isEnglishOnly">> {
  const vectors = await embed(SAMPLES.flat());
  const at = (row: number, column: number) => vectors[row * 3 + column] as Float32Array;
  const rows = SAMPLES.map((_, row) => row);
  const paraphrase = mean(rows.map((row) => dot(at(row, 0), at(row, 1))));
  const translation = mean(rows.map((row) => dot(at(row, 0), at(row, 2))));
  const unrelated = mean(
    rows.flatMap((row) => rows.filter((other) => other !== row).map((other) => dot(at(row, 0), at(other, 1)))),
  );
  if (!(paraphrase - unrelated > 0.02)) {
    throw new Error("The embedding model does not tell paraphrases from unrelated sentences.");
  }
  const isEnglishOnly = (translation - unrelated) / (paraphrase - unrelated) < MIN_TRANSLATION_SCORE;
  return { scale: { unrelated, paraphrase }, isEnglishOnly };
}
