import { expect, it } from "vitest";
import { requestAmong } from "./request.ts";

const FIRST = "Write the closing mail.";

it.each([
  "No, never use emoji.",
  "Make it shorter.",
  "Can you make it a bit friendlier?",
  "Rewrite it without the apology",
  "Try again but drop the last paragraph",
  "Shorter please",
  "Mach es bitte kürzer",
  "Hazlo más corto, por favor",
  "Réécris-le sans les excuses",
  "Reescreva sem o pedido de desculpas",
  "Riscrivila senza le scuse",
  "Maak het wat korter",
  "Napisz to jeszcze raz",
  "Перепиши это без извинений",
  "请重写一下，语气友好一点",
  "もう少し短く書き直してください",
])("looks past a redraft that was asked for with %j", (said) => {
  expect(requestAmong({}, [said, FIRST])).toBe(FIRST);
});

it.each([
  "Draft a reply to the hotel, and don't mention the voucher",
  "Rewrite this: we regret the delay of your parcel",
  "Make a booking for two nights",
  "Where is the parcel of order W100?",
])("takes %j for a new request", (said) => {
  expect(requestAmong({}, [said, FIRST])).toBe(said);
});
