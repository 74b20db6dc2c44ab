import { expect, it } from "vitest";
import { declines, isUnreadable, saysOneOff, traitInSentence, vocabularyFor } from "../reading/index.ts";

const vocabulary = vocabularyFor();

it("knows a refusal by its name in every language", () => {
  const refusals = [
    "deny refund",
    "rechazar",
    "recusar",
    "rejeter",
    "Antrag ablehnen",
    "rifiuta",
    "afwijzen",
    "odrzuć",
    "отказать",
    "却下",
    "拒絕",
  ];
  const others = ["no receipt refund", "aprobar", "erstatten", "rembourser", "одобрить", "承認", "批准"];
  expect([...refusals, ...others].filter((name) => declines(vocabulary, name))).toEqual(refusals);
});

it("notices an exception in a word or two of another language, until that language is added", () => {
  const reasons = ["istisna", "undantag", "vyjimecne", "sirf is baar ke liye", "chỉ lần này"];
  expect(reasons.filter((reason) => isUnreadable(vocabulary, reason))).toEqual(reasons);
  expect(isUnreadable(vocabularyFor({ tr: { oneOff: ["istisna*"] } }), "istisna")).toBe(false);
});

it.each(["goodwill gesture, won't happen again", "letting it slide today", "se lo dejo pasar hoy, no se repite"])(
  "reads %j as a one-off",
  (reason) => expect(saysOneOff(vocabulary, reason)).toBe(true),
);

it.each([
  ["she's 8 months along", "pregnancy or family status"],
  ["going through chemo", "disability or health condition"],
  ["observing Ramadan", "religion"],
  ["ex-army", "veteran status"],
  ["the project is 3 months along", undefined],
])("reads the trait in %j", (reason, trait) => expect(traitInSentence(vocabulary, reason)).toBe(trait));
