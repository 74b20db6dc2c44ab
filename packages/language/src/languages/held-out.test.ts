import { describe, expect, it } from "vitest";
import { capitalized } from "../english.ts";
import { createMentionFinder, isUnreadable, saysOneOff, traitInSentence, vocabularyFor } from "../reading/index.ts";
import { redact } from "../redact/index.ts";
import { BUILT_IN_LANGUAGES } from "./codes.ts";
import phrases from "./held-out.json" with { type: "json" };

const vocabulary = vocabularyFor();
const findMentions = createMentionFinder(
  vocabulary,
  [
    { name: "amount", label: "amount" },
    { name: "budget.remaining", label: "remaining", parents: "budget" },
    { name: "budget.owner_level", label: "owner_level", parents: "budget" },
    { name: "order.total", label: "total", parents: "order" },
    { name: "order.items[].price", label: "price", parents: "order items" },
    { name: "order.items[].final_sale", label: "final_sale", parents: "order items", isFlag: true },
    { name: "hasReceipt", label: "hasReceipt", isFlag: true },
    { name: "lateDeliveries", label: "lateDeliveries" },
  ],
  "refund",
);

describe.each(BUILT_IN_LANGUAGES)("reasons in %s", (code) => {
  const { oneOff, rule, trait, innocent, mentions } = phrases[code];

  it("tells one-offs from rules", () => {
    expect.soft(oneOff.filter((reason) => !saysOneOff(vocabulary, reason))).toEqual([]);
    expect(rule.filter((reason) => saysOneOff(vocabulary, reason))).toEqual([]);
  });

  it("tells protected traits from innocent words", () => {
    expect.soft(trait.filter((reason) => !traitInSentence(vocabulary, reason))).toEqual([]);
    expect(innocent.filter((reason) => traitInSentence(vocabulary, reason))).toEqual([]);
  });

  it("reads them alike after redaction, in any letter case", () => {
    const stored = (reason: string) => [reason, capitalized(reason), reason.toUpperCase()].map((text) => redact(text));
    expect(oneOff.flatMap(stored).filter((reason) => !saysOneOff(vocabulary, reason))).toEqual([]);
    expect(trait.flatMap(stored).filter((reason) => !traitInSentence(vocabulary, reason))).toEqual([]);
  });

  it("finds facts that are named in English", () => {
    const found = mentions.map(([reason = ""]) => [reason, ...findMentions(reason, () => []).mentioned]);
    expect(found).toEqual(mentions);
  });

  it("takes none for unreadable", () => {
    const all = [...oneOff, ...rule, ...trait, ...innocent, ...mentions.map(([reason = ""]) => reason)];
    expect(all.filter((reason) => isUnreadable(vocabulary, reason))).toEqual([]);
  });
});

it("tells other languages from terse reasons and jargon", () => {
  // Known misses: too few letters for the detector.
  const missed = ["samo ovaj put", "mara hii tu", "kargo gecikti"];
  expect(missed).toEqual(
    expect.arrayContaining(phrases.unreadable.filter((reason) => !isUnreadable(vocabulary, reason))),
  );
  expect(phrases.readable.filter((reason) => isUnreadable(vocabulary, reason))).toEqual([]);
});

it("still redacts a name that stands beside such a word", () => {
  expect(redact("Nur approved it, just this once")).toBe("[name] approved it, just this once");
  expect(redact("la señora García embarazada")).toBe("la señora [name] embarazada");
});
