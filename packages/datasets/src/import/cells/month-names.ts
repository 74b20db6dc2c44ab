const LANGUAGES = "en en-GB de de-AT fr es es-PE pt it nl sv da nb fi pl cs hu ro tr bg ru uk el id".split(" ");
/** Words that only join the parts of a date, as in "31 de enero de 2024". */
const FILLERS = new Set(["of", "the", "de", "del", "den", "st", "nd", "rd", "th", "er", "º", "o", "г", "р", "r"]);

const plain = (word: string) =>
  word
    .toLowerCase()
    .normalize("NFKD")
    .replace(/[\p{M}.]/gu, "");

let names: { months: Map<string, number>; weekdays: Set<string> } | undefined;

/** From the locale data of `Intl`. Where languages disagree on a name, the earlier one wins. */
function loadNames() {
  // Excel's abbreviation of März.
  const months = new Map([["mrz", 3]]);
  const weekdays = new Set(["tues", "thur", "thurs"]);
  for (const language of LANGUAGES)
    for (const width of ["long", "short"] as const) {
      const format = new Intl.DateTimeFormat(language, {
        month: width,
        weekday: width,
        day: "numeric",
        timeZone: "UTC",
      });
      for (let month = 1; month <= 12; month++)
        for (const { type, value } of format.formatToParts(Date.UTC(2024, month - 1, 1))) {
          if (type === "month" && !months.has(plain(value))) months.set(plain(value), month);
          if (type === "weekday") for (const word of value.split("-")) weekdays.add(plain(word));
        }
    }
  return { months, weekdays };
}

/**
 * Rewrites "Wednesday, January 31st, 2024" as "M1 31 2024", and "2024年1月31日" as "2024-1-31". Other
 * text does not become a date.
 */
export function withNumberedMonth(text: string) {
  const eastern = text.match(/^(\d{4}) ?[年년] ?(\d\d?) ?[月월] ?(\d\d?) ?[日일] ?(?:\(.\)|.曜日|星期.|.요일)?$/);
  if (eastern) return eastern.slice(1).join("-");
  const [, beforeSuffix] = text.match(/^([\d./-]+) ?(?:[грr]\.|\(\p{L}{1,3}\))$/u) ?? [];
  if (beforeSuffix) return beforeSuffix;
  if ((text.match(/\d+/g)?.length ?? 0) < 2) return text;
  names ??= loadNames();
  const { months, weekdays } = names;
  const [, weekday = "", numeric] = text.match(/^(\p{L}+)\.?,? ([\d./-]+)$/u) ?? [];
  if (numeric && weekdays.has(plain(weekday))) return numeric;

  const words = (plain(text.replaceAll(".", " ")).match(/\d+|[^\d\s,/-]+/g) ?? []).filter((word) => !FILLERS.has(word));
  // "mar" is March, but also Tuesday in Spanish and French.
  while (words.length > 3 && weekdays.has(words[0] ?? "")) words.shift();
  if (words.length > 3 && weekdays.has(words.at(-1) ?? "")) words.pop();
  return words.map((word) => (months.has(word) && !/^\d/.test(word) ? `M${months.get(word)}` : word)).join(" ");
}
