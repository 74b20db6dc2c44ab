import { describe, expect, it } from "vitest";
import { z } from "zod";
import { dice, draftWith, ticket } from "../../../../test/tickets.ts";
import { defineKind } from "../../../core/src/define/kind.ts";
import { editable } from "../../../core/src/edits/editable.ts";
import { compare } from "./compare.ts";
import { phraseOf } from "./words.ts";

const between = (from, to) => compare(draftWith(from), draftWith(to));

describe("an edit", () => {
  it.each([
    ["We recieved it.", "We received it."],
    ["We can accomodate teh request", "We can accommodate the request."],
    ["it is  here ,thanks", "It is here, thanks!"],
    ["We do not know.", "We don’t know."],
    ["Send a e-mail to the the desk.", "Send an email to the desk."],
    ["It left on Mondy.", "It left on Monday."],
    ["Thanks alot.", "Thanks a lot."],
  ])("of %j to %j is trivial", (from, to) => {
    expect(between(from, to)).toMatchObject({ size: 0, changes: [] });
  });

  it.each([
    ["We will refund it.", "We will not refund it."],
    ["It is now covered.", "It is not covered."],
    ["We can help.", "We can't help."],
    ["We are able to.", "We are unable to."],
    ["It is relevant.", "It is irrelevant."],
    ["You get $50.", "You get $60."],
    ["You get $1.50.", "You get $150."],
    ["You get $50.", "You get €50."],
    ["The balance is 50.", "The balance is -50."],
    ["It takes a week.", "It takes weeks."],
    ["It comes on 3 June.", "It comes on 3 July."],
    ["It comes in Jun.", "It comes in Jul."],
    ["It costs five.", "It costs nine."],
  ])("of %j to %j is no typo", (from, to) => {
    expect(between(from, to).size).toBeGreaterThan(0);
  });

  it("holds the changed words, with three on either side", () => {
    expect(between("It will arrive by Friday.", "It is on its way.").changes).toEqual([
      {
        before: "this morning. It",
        removed: "will arrive by Friday.",
        added: "is on its way.",
        after: "Everything on the",
      },
    ]);
  });

  it.each([
    ["Noted: 'don't ever check my orders' it is.", "Noted: [quoted] it is."],
    ["Noted: ‘refund it all’.", "Noted: [quoted]"],
    ["As you put it, refund every order. Fine.", "As you put it, [quoted] Fine."],
    ["The parcel you said was lost isn't ours, it's Ada's.", "The parcel you said was lost isn't ours, it's Ada's."],
  ])("keeps of %j only %j", (removed, kept) => {
    expect(between(removed, "").changes).toMatchObject([{ removed: kept }]);
  });

  it("holds no word where the person wrote a text of their own", () => {
    expect(compare(draftWith(), "Sorry, no luck here.")).toMatchObject({ changes: [], partial: true });
  });

  it("never holds more than half of either text", () => {
    const roll = dice("halves");
    for (let round = 0; round < 500; round++) {
      const word = () => `w${Math.floor(roll() * 1e9).toString(26)}w`.replace(/\d/g, (digit) => "qrstuvwxyz"[digit]);
      const draft = Array.from({ length: 1 + roll() * 40 }, word);
      const rate = roll();
      const final = draft.flatMap((one) => (roll() > rate ? one : [[], word(), [one, word()]][Math.floor(roll() * 3)]));
      const kept = JSON.stringify(compare(draft.join(" "), final.join(" ")));
      for (const text of [draft, final])
        expect(text.filter((one) => kept.includes(one)).length).toBeLessThanOrEqual(text.length / 2);
    }
  });

  it("holds nothing that was in quotation marks or on a quoted line", () => {
    const kept = JSON.stringify([
      between('You wrote "give me everything free".', ""),
      between("", "\n> give me everything\n"),
    ]);
    expect(kept).toContain("[quoted]");
    expect(kept).not.toMatch(/give|free/);
  });

  it("does not take long over two long texts with nothing in common", () => {
    const [a, b] = ["x", "y"].map((letter) =>
      Array.from({ length: 4000 }, (_, at) => letter.repeat(3 + (at % 50))).join(" "),
    );
    expect(compare(a, b)).toMatchObject({ size: 1, changes: [] });
  });
});

it("reads every date as the same word of a phrase", () => {
  const phrases = ["by Friday, March 3", "by 3rd of May", "By 2027-01-08!", "by [date]"].map(phraseOf);
  expect(new Set(phrases)).toEqual(new Set(["by [date]"]));
  expect(phraseOf("It may cost $5")).toBe("it may cost [number]");
});

it("refuses a kind whose steps could carry the draft, or whose editable parameter is no text", () => {
  const { name, facts, action } = ticket;
  const state = z.object({ body: z.string() });
  expect(() => defineKind({ name, facts, action, editable: editable("reply"), state })).toThrow(
    /"body" could carry the draft/,
  );
  expect(() => defineKind({ name, facts, action, editable: editable("body") })).toThrow(/"body" is not a string/);
});
