const decimalSeparator = (locale?: string) => (1.5).toLocaleString(locale, { numberingSystem: "latn" }).charAt(1);

/** A number as an input shows it: with the locale's decimal separator and no grouping, so that it reads back the same. */
export const formatTypedNumber = (value: number, locale?: string) => `${value}`.replace(".", decimalSeparator(locale));

/**
 * Reads a number as people type it: "$1,234.50", "1.234,50 €", "1 234", "12,5". Only "1,234" and "1.234" depend on the
 * locale. Undefined where it is no number, or has more digits than a number can hold.
 */
export function parseTypedNumber(typed: string, locale?: string) {
  // Normalizing would make "5²" into "52".
  if (/\p{No}/u.test(typed)) return undefined;
  const text = typed
    .normalize("NFKC")
    .trim()
    .replace("−", "-")
    // Only beside the number and for a whole unit: "12€50" is not 1250, and "50¢" is not 50.
    .replace(/^([+-]?)(?!¢)\p{Sc}|(?!¢)\p{Sc}$/u, "$1")
    .trim();
  const [, sign = "", digits = "", exponent = ""] = /^([+-]?)\s*([\d.,'’ ]*\d[.,]?)(e[+-]?\d+)?$/i.exec(text) ?? [];
  const [, whole = digits, last, fraction = ""] = /^(.*)([.,])(\d*)$/.exec(digits) ?? [];
  const isAmbiguous = /^[1-9]\d{0,2}$/.test(whole) && fraction.length === 3;
  const isGrouping = last && (whole.includes(last) || (isAmbiguous && last !== decimalSeparator(locale)));
  const [integer, decimals] = isGrouping ? [digits, ""] : [whole, fraction];
  // Groups have three digits, or two before the last three as in India.
  if (!digits || !/^(\d*|\d{1,3}(\D)(\d{2,3}\2)*\d{3})$/.test(integer)) return undefined;
  const number = Number(`${sign}${integer.replace(/\D/g, "") || 0}.${decimals || 0}${exponent}`);
  return Math.abs(number) <= Number.MAX_SAFE_INTEGER ? number : undefined;
}
