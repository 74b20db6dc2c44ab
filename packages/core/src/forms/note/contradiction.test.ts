import { expect, it } from "vitest";
import { expense, LONG_TRIPS } from "../../../../../test/expense.ts";
import { desk, NO_REFUND_IF_DAMAGED } from "../../../../../test/rentals.ts";
import { draftSchema } from "../../lesson/lesson.ts";
import { contradict } from "../index.ts";
import { noteDraft } from "./draft.ts";

const lessonOf = (given) =>
  typeof given === "string" ? noteDraft({ text: given }) : given.text ? noteDraft(given) : draftSchema.parse(given);

const DATES = "Don't promise delivery dates";

it.each([
  [true, DATES, "Always give a delivery date"],
  [true, "Never offer discounts", "Offer new customers a 10% discount"],
  [true, "Offer a 10% discount", "Offer a 20% discount"],
  [true, "Wait two days before chasing", "Wait five days before chasing"],
  [true, "Reply in French", "Reply in English"],
  [true, "Quote prices with VAT", "Quote prices without VAT"],
  [true, "Always accept late returns", "Refuse late returns"],
  [true, "Always include the price", "Leave out the price"],
  [true, "Always send complaints to legal, not billing.", "Route complaints to marketing"],
  [true, "Send complaints to legal", "Send complaints to marketing"],
  [false, "Send complaints to legal", "Send complaints to the legal team"],
  [false, "Send complaints to legal", "Send press questions to marketing"],
  [false, "Send complaints to legal if they name a lawyer", "Send complaints to marketing if they are public"],
  [true, "Use emojis", "No emojis"],
  [true, "Always mention the warranty", "Don't mention the warranty because it confuses people"],
  [false, "Accept returns under 500", "Refuse returns over 500"],
  [false, "Use a formal tone with banks", "Use a casual tone with startups"],
  [false, "If they are in Paris, reply in French", "If they are in Leeds, reply in English"],
  [false, "Never quote prices without VAT", "Quote prices with VAT"],
  [true, "Stop apologising", "Apologise first"],
  [true, "Don't forget the order number", "Never mention the order number"],
  [true, "Nunca prometas fechas de entrega", "Prometas fechas de entrega siempre"],
  [true, "Never pay expenses", LONG_TRIPS],
  [true, "Refuse claims with many nights", LONG_TRIPS],
  [false, DATES, "Never give a delivery date"],
  [false, DATES, "Check the delivery date in the tracker"],
  [true, DATES, { text: "Always give a delivery date", whenNot: "a parcel is lost" }],
  [
    false,
    { text: DATES, whenNot: "the courier has confirmed" },
    "If the courier has confirmed, give the delivery date",
  ],
  [false, "Never quote prices in dollars", "Always quote prices"],
  [false, "Never ask for the order number", "Always look up the order number"],
  [false, "Never refund without a photo", "Always ask for a photo before a refund"],
  [false, "If they mention a lawyer, don't answer", "Answer in the customer's language"],
  [false, "Never ask for a password. Send the reset link.", "Don't send attachments"],
  [false, "Never pay without a receipt", LONG_TRIPS],
  [false, "Refuse claims for alcohol", LONG_TRIPS],
])("is %s that %j contradicts %j", (expected, a, b) => {
  const [one, other] = [a, b].map(lessonOf);
  expect([contradict(expense.spec, one, other), contradict(expense.spec, other, one)]).toEqual([expected, expected]);
});

it("holds a note against an agent's refusal only where it asks for the call in that case", () => {
  const contradicts = (text) => contradict(desk.spec, lessonOf(text), lessonOf(NO_REFUND_IF_DAMAGED));
  expect(contradicts("Refund the deposit even if it is damaged")).toBe(true);
  expect(contradicts("Refund the deposit on the same day")).toBe(false);
});
