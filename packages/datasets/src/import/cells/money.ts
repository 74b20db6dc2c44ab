import { type Amount, amountIn, currencyOf } from "@overrule/core";
import type { Cell } from "../file/sheet.ts";

/** Marks in local use that the English data of `Intl` lacks. */
const LOCAL_MARKS: Record<string, string[]> = {
  AED: ["د.إ"],
  AUD: ["AU$"],
  BGN: ["лв"],
  CAD: ["C$", "$ CA"],
  CHF: ["Fr", "SFr"],
  CNY: ["元", "RMB"],
  INR: ["Rs"],
  JPY: ["円", "JP¥"],
  KES: ["Ksh", "KSh"],
  KRW: ["원"],
  PEN: ["S/"],
  RUB: ["руб"],
  SAR: ["ر.س"],
  SGD: ["S$"],
  TRY: ["TL"],
  UAH: ["грн"],
  USD: ["US$", "$ US", "U$S"],
};
const MARKED =
  /^([-+(]? ?)([^\d.,()+-][^\d,()+-]{0,5}?(?:(?<=\p{L})\.)?)? ?([-+(]?[\d.,' ]*\d\)?-?|-) ?([^\d.,()+' -][^\d,()+-]{0,5}?)?(\)?)$/u;
const MAX_LENGTH = 60;

let currenciesByMark: Map<string, Set<string>> | undefined;

/** The currencies that a sign or code may stand for: "kr" is one of four. */
export function currenciesOf(mark: string) {
  if (!currenciesByMark) {
    currenciesByMark = new Map();
    for (const currency of Intl.supportedValuesOf("currency")) {
      const signs = (["symbol", "narrowSymbol"] as const).map((currencyDisplay) => {
        const parts = new Intl.NumberFormat("en", { style: "currency", currency, currencyDisplay }).formatToParts(1);
        return parts.find(({ type }) => type === "currency")?.value ?? currency;
      });
      for (const sign of [currency, ...signs, ...(LOCAL_MARKS[currency] ?? [])])
        currenciesByMark.set(sign, (currenciesByMark.get(sign) ?? new Set<string>()).add(currency));
    }
  }
  return currenciesByMark.get(mark) ?? new Set<string>();
}

/** The currency that a mark stands for unless something else is known: "$" is USD, and "kr" is none. */
export function likelyCurrency(mark?: string) {
  if (!mark || mark === "%") return undefined;
  const [only, other] = currenciesOf(mark);
  return currencyOf(mark) ?? (other ? undefined : only);
}

/** Reads what `amountIn` does, and also any currency's mark, accounting's "$ -" for zero, "12,–", "500/-" and "▲12". */
export function moneyIn(cell: Cell): Amount | undefined {
  if (typeof cell === "number" || /^[\d.]+$/.test(cell)) return amountIn(cell);
  if (cell.length > MAX_LENGTH || !/[\p{Nd}–—−-]/u.test(cell)) return undefined;
  const text = cell
    .normalize("NFKC")
    .replace(/[٠-٩۰-۹]/g, (digit) => String(digit.charCodeAt(0) % 16))
    .replaceAll("\u061c", "")
    .replaceAll("٫", ".")
    .replaceAll("٬", ",")
    .replaceAll("’", "'")
    .replace(/[−–—▲△]/g, "-")
    .replace(/\s+/g, " ")
    .replace(/(?<=\d) ?\/-$/, "")
    .replace(/(?<=\d)([.,])--?(?!\d)/, "$100");
  const [, open = "", before, digits = "", after, close = ""] = text.match(MARKED) ?? [];
  // Stripe and Shopify write "$5.00 CAD".
  const [sign, code] = [before, after].map((mark) => mark?.trim().replace(/\.$/, ""));
  const unit = code ?? sign;
  if (!unit || unit === "%") return amountIn(text);
  if (sign && code && !currenciesOf(sign).has(code)) return undefined;
  if (currenciesOf(unit).size === 0 || isCode(unit, text, digits)) return undefined;
  if (digits === "-") return open || close || /^[A-Z]$/.test(unit) ? undefined : { point: 0, comma: 0, unit };

  // In these currencies a comma groups thousands: nobody writes $1,200 or ¥1,200 for 1.2.
  // `amountIn` knows that only for "$", so that sign is passed in.
  const hasPoint = /^(?:[$£¥₹₩]|Rs)$/.test(sign ?? "") || /^(US|AU?|CA?|NZ|HK|S|MX|NT)\$$|^[円元원]$/.test(unit);
  const amount = amountIn(`${open.trim()}${hasPoint ? "$" : ""}${digits.trim()}${close}`);
  return amount && { ...amount, unit };
}

/** Some currencies' marks are plain letters, as in the room "RM101", the priority "P1" and the size "5 L". */
function isCode(unit: string, text: string, digits: string) {
  if (!/^[A-Za-z]{1,2}$/.test(unit) || /^(kr|Ft|TL)$/.test(unit)) return false;
  const hasCents = /[.,]\d{2,3}\)?$/.test(digits);
  return unit.length === 1 ? unit !== "R" || !hasCents : !hasCents && !/[ .]/.test(text);
}
