// Downloads the default model on its first run. It runs from the build, where the model's thread is.
import { afterAll, expect, it } from "vitest";
import { createEmbeddings, groupByMeaning } from "../../../../dist/learn.js";

const embeddings = createEmbeddings({ model: "local" });
afterAll(embeddings.close);

it("groups paraphrases that share no words, and keeps their opposite and another subject apart", async () => {
  const embedder = await embeddings.load();
  expect(embedder.isEnglishOnly).toBe(true);
  const texts = [
    "Don't promise delivery dates",
    "never guarantee when a shipment will arrive",
    "Always promise a delivery date",
    "ask for a photo of the damage",
  ];
  const groups = await groupByMeaning(
    texts.map((text) => ({ text })),
    embedder,
  );
  expect(groups.map((group) => group.sort().join()).sort()).toEqual(["0,1", "2", "3"]);
});

it("answers a short request ahead of a long one, with the same vector, and takes any text", async () => {
  const { embed } = await embeddings.load();
  const long = embed(["where is my parcel", ...Array(40).fill("a backlog"), "", "word ".repeat(5000), "\ud800\0"]);
  const first = await Promise.race([long, embed(["where is my parcel"])]);
  expect(first).toHaveLength(1);
  expect((await long)[0]).toEqual(first[0]);
  expect((await long).map((vector) => Math.hypot(...vector))).toEqual(Array(44).fill(expect.closeTo(1)));
});
