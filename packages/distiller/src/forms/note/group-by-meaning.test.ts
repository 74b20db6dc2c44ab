import { expect, it } from "vitest";
import { groupByMeaning } from "./group-by-meaning.ts";

const DIMENSIONS = 256;
function unit(seed) {
  const values = Array.from(
    { length: DIMENSIONS },
    (_, at) => (Math.sin(seed * 91.7 + at * at * 13.3 + seed * at) * 1e4) % 1,
  );
  return Float32Array.from(values, (value) => value / Math.hypot(...values));
}
/** Texts with the same `meaningOf` get the same vector. */
const embedder = (meaningOf) => ({
  id: "stand-in",
  scale: { unrelated: 0, paraphrase: 1 },
  isEnglishOnly: false,
  embed: async (texts) => texts.map((text) => unit(meaningOf(text))),
});
const group = async (texts, model) =>
  (
    await groupByMeaning(
      texts.map((text) => ({ text })),
      model,
    )
  )
    .map((indices) => indices.sort((a, b) => a - b).join())
    .sort();

it("keeps opposites apart although the model finds them identical", async () => {
  const texts = [
    "always give a delivery date",
    "never give a delivery date",
    "don't promise when it arrives",
    "tell them the day it comes",
  ];
  expect(
    await group(
      texts,
      embedder(() => 1),
    ),
  ).toEqual(["0,3", "1,2"]);
});

it("joins a ban on one destination with a demand for the one that it names instead", async () => {
  const texts = [
    "always send broken badge reports to security",
    "don't send broken badge reports to reception, use security",
    "always send broken badge reports to reception",
  ];
  const model = embedder(() => 1);
  expect(await group(texts, model)).toEqual(["0,1", "2"]);
});

it("keeps two repeated instructions apart that share a frame", async () => {
  const texts = ["pass leaks upstairs", "pass drips upstairs", "pass badges upstairs", "pass keycards upstairs"];
  // A cosine of 0.58 between the two pairs, which their shared words would lift enough.
  const vectorOf = (text) => Float32Array.from(/leak|drip/.test(text) ? [1, 0] : [0.58, Math.sqrt(1 - 0.58 ** 2)]);
  const model = { ...embedder(() => 0), embed: async (all) => all.map(vectorOf) };
  const said = texts.map((text) => ({ text, request: "sort this leak" }));
  expect((await groupByMeaning(said, model)).map((indices) => indices.toSorted())).toEqual([
    [0, 1],
    [2, 3],
  ]);
});

it("keeps instructions apart that share only their field", async () => {
  const topics = ["salary", "reference", "timezone", "feedback", "offer", "break"];
  const texts = topics.flatMap((topic) => [`mention the ${topic}`, `remember to cover ${topic} matters`]);
  // Any two have a cosine of about 0.72, which would be enough among varied messages.
  const inField = (text) => {
    const own = unit(1 + topics.findIndex((topic) => text.includes(topic)));
    const sum = unit(99).map((value, at) => 0.85 * value + 0.53 * own[at]);
    return sum.map((value) => value / Math.hypot(...sum));
  };
  const model = { ...embedder(() => 0), embed: async (all) => all.map(inField) };
  expect(await group(texts, model)).toEqual(topics.map((_, at) => `${2 * at},${2 * at + 1}`).sort());
});

it("groups by words with no model, but not by the words that any instruction has", async () => {
  const texts = [
    "always add the ticket number",
    "No, put the ticket number in",
    "always attach the invoice",
    "never add the ticket number",
  ];
  expect(await group(texts)).toEqual(["0,1", "2", "3"]);
});

it("finds the same groups among too many messages to compare every pair", async () => {
  const word = (number) =>
    [...number.toString(26)].map((digit) => String.fromCharCode(97 + Number.parseInt(digit, 26))).join("");
  const texts = Array.from({ length: 300 }, (_, at) => `topic${word(at % 100)} variant${word(at)}`);
  const meanings = new Map(texts.map((text, at) => [text, at % 100]));
  const expected = Array.from({ length: 100 }, (_, at) => [at, at + 100, at + 200].join()).sort();
  expect(
    await group(
      texts,
      embedder((text) => meanings.get(text)),
    ),
  ).toEqual(expected);
});
