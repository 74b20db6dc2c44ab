import { expect, it } from "vitest";
import { formatTypedNumber, parseTypedNumber } from "./typed-number.ts";

it.each([
  ["$1,234.50", "en", 1234.5],
  ["1.234,50 €", "en", 1234.5],
  ["1\u202f234,5", "fr", 1234.5],
  ["1'234.50", "de-CH", 1234.5],
  ["12,34,567", "en-IN", 1234567],
  ["12,5", "en", 12.5],
  ["0,125", "en", 0.125],
  ["−$40", "en", -40],
  [".5", "en", 0.5],
  ["１２", "ja", 12],
  ["1,234", "en", 1234],
  ["1,234", "de", 1.234],
  ["1.234", "de", 1234],
])("reads %s in %s as %d", (text, locale, number) => expect(parseTypedNumber(text, locale)).toBe(number));

it.each(["", "$", "ten", "1,2,3", "1.2.3", "12 5", "5k", "10%", "1,23.4", "9007199254740993", "12€50", "50¢", "5²"])(
  "refuses %j",
  (text) => expect(parseTypedNumber(text, "en")).toBeUndefined(),
);

it("reads back whatever it shows", () => {
  for (const locale of ["en", "de", "fr", "ar"])
    for (const number of [0, 1.234, -1234.5, 123456, 1e-7])
      expect(parseTypedNumber(formatTypedNumber(number, locale), locale)).toBe(number);
});
