import { expect, it } from "vitest";
import { vocabularyFor } from "../reading/vocabulary.ts";
import { createNoteIndex } from "./note-index.ts";

const MODEL = { scale: { unrelated: 0, paraphrase: 0.6 }, isEnglishOnly: true };
const along = (axis) => Float32Array.from([0, 1, 2, 3], (at) => Number(at === axis));
const NOTES = [
  {
    id: "dates",
    note: { text: "Don't promise delivery dates", vector: along(0) },
    requests: [{ text: "Where is the parcel?", vector: along(1) }],
  },
  { id: "vat", note: { text: "Rechnungen immer mit Mehrwertsteuer ausweisen", vector: along(2) }, requests: [] },
];
const rank = (request, model = MODEL, notes = NOTES, ...rest) =>
  createNoteIndex(vocabularyFor(), notes, model ?? undefined)
    .rank(request, ...rest)
    .map(({ id, why }) => `${id}: ${why}`);

it("finds a note by its meaning or by a request that it was taught on, and none for an unrelated request", () => {
  expect(rank({ text: "When will it arrive", vector: along(0) })).toEqual([
    "dates: the request is about the same subject",
  ]);
  expect(rank({ text: "Track my box", vector: along(1) })).toEqual(["dates: it was taught on a similar request"]);
  expect(rank({ text: "Tell me a joke", vector: along(3) })).toEqual([]);
  expect(rank({ text: "thanks", vector: along(0) })).toEqual([]);
  expect(rank({ text: "When will it arrive", vector: along(0) }, MODEL, NOTES, (id) => id !== "dates")).toEqual([]);
});

it("compares words with no model, and in a language that the model cannot read", () => {
  expect(rank({ text: "Where are my parcels?" }, null)).toEqual([expect.stringMatching(/^dates: .*shares words/)]);
  expect(rank({ text: "Tell me a joke" }, null)).toEqual([]);
  expect(rank({ text: "Schreibe die Rechnung für den Kunden", vector: along(0) })).toEqual([
    expect.stringMatching(/^vat: .*shares words/),
  ]);
  expect(rank({ text: "Wie wird das Wetter morgen in der Stadt?", vector: along(2) })).toEqual([]);
});

it.each(["Never use emojis in your replies", "Always reply in French"])("gives %j with any request", (text) => {
  const notes = [...NOTES, { id: "style", note: { text }, requests: [] }];
  expect(rank({ text: "Tell me a joke" }, null, notes)).toEqual(["style: it applies to every reply"]);
});
