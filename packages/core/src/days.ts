/** A stored date: a day, such as 2026-01-31, or a timestamp that starts with one, such as 2026-01-31T15:45+01:00. */
export const ISO_DATE = /^\d{4}-\d\d-\d\d(T\d\d:\d\d(Z|[+-][\d:]+))?$/;

export const DAY_MS = 86_400_000;
export const dayOf = (date: string) => Date.parse(date.slice(0, 10)) / DAY_MS;
/** A timestamp in milliseconds, or NaN for a day alone. Postgres writes an offset of whole hours as "+01". */
export const timeIn = (value: unknown) =>
  typeof value === "string" && value.length > 10 ? Date.parse(value.replace(/[+-]\d\d$/, "$&:00")) : Number.NaN;
export const dateOf = (day: number) => new Date(day * DAY_MS).toISOString().slice(0, 10);
