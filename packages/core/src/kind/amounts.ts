const SIGNS: Record<string, string> = { $: "USD", "€": "EUR", "£": "GBP", "¥": "JPY", "₹": "INR", "₩": "KRW" };
// Marked pure, so that a page that reads no amounts loads none of this.
const CODES = /* @__PURE__ */ new Set(/* @__PURE__ */ Intl.supportedValuesOf("currency"));
const UNIT = "[$€£¥₹₩%]|[A-Z]{3}";
const PARTS = /* @__PURE__ */ new RegExp(
  `^([-+]?) ?(${UNIT})? ?([-+]?)([\\d.,](?:[\\d.,' ]*[\\d.,])?)([eE][-+]?\\d+)? ?(${UNIT})?(-?)$`,
);
const MAX_CELL_LENGTH = 60;
/** Fast path for most cells. It stops at two decimals, because with three the point may be a thousands separator. */
const PLAIN = /^-?\d+(\.\d\d?)?$/;

/** Digits grouped in threes, in lakhs, or not at all. So "1,2,3" and "0,125" cannot be read with a decimal point. */
const DIGITS = {
  point: /^(\d*|[1-9]\d{0,2}(?:[, ']\d{3})+|[1-9]\d?(?:,\d\d)+,\d{3})(?:\.(\d*))?$/,
  comma: /^(\d*|[1-9]\d{0,2}(?:[. ']\d{3})+)(?:,(\d+))?$/,
};

/** What a cell means with a decimal point and with a decimal comma. `unit` is a currency's sign or code, or "%". */
export interface Amount {
  point?: number;
  comma?: number;
  unit?: string;
}

/** Reads 1200, $1,200.00, 1.200,00 €, 1 200, (1,200), 1200-, 1.2e3 and 12%, which is 0.12 as in a spreadsheet. */
export function amountIn(cell: string | number): Amount | undefined {
  if (typeof cell === "number") return Number.isFinite(cell) ? { point: cell, comma: cell } : undefined;
  if (cell.length > MAX_CELL_LENGTH) return undefined;
  if (PLAIN.test(cell)) return { point: Number(cell), comma: cell.includes(".") ? undefined : Number(cell) };
  // The only small letter in an amount is its exponent's.
  if (/[a-df-z]/.test(cell)) return undefined;
  const text = cell
    .normalize("NFKC")
    .replace(/[−–]/g, "-")
    .replaceAll("’", "'")
    .replace(/^(\D{0,4})\((.+)\)$/, "-$1$2");
  const [, first, before, second, digits = "", exponent = "", after, last] = text.match(PARTS) ?? [];
  const sign = `${first}${second}${last}`;
  const unit = before ?? after;
  if (!/\d/.test(digits) || sign.length > 1 || (before && after)) return undefined;
  if (unit?.length === 3 && !CODES.has(unit)) return undefined;

  const read = (shape: RegExp) => {
    const [, whole, fraction = ""] = digits.match(shape) ?? [];
    if (whole === undefined) return undefined;
    const power = Number(exponent.slice(1)) - (unit === "%" ? 2 : 0);
    const value = Number(`${sign}${whole.replace(/\D/g, "")}.${fraction}e${power}`);
    return Number.isFinite(value) ? value : undefined;
  };
  const amount = { point: read(DIGITS.point), comma: read(DIGITS.comma), unit };
  // Nobody writes $1,200 for a dollar and twenty cents.
  if ((before === "$" || before === "£") && digits.includes(",") && amount.point !== undefined)
    amount.comma = undefined;
  return (amount.point ?? amount.comma) === undefined ? undefined : amount;
}

export const currencyOf = (unit?: string) => (unit && CODES.has(unit) ? unit : SIGNS[unit ?? ""]);

/** The ways to mark an amount of this currency: "$" also stands for CAD. */
export function marksOf(currency: string) {
  const format = new Intl.NumberFormat("en", { style: "currency", currency, currencyDisplay: "narrowSymbol" });
  return [currency, format.formatToParts(1).find(({ type }) => type === "currency")?.value];
}
