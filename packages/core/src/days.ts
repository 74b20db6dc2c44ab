/** A stored date: a day, such as 2026-01-31, or a timestamp that starts with one, such as 2026-01-31T15:45+01:00. */
export const ISO_DATE = /^\d{4}-\d\d-\d\d(T\d\d:\d\d(Z|[+-]\d\d:\d\d))?$/;

export const DAY_MS = 86_400_000;
export const dayOf = (date: string) => Date.parse(date.slice(0, 10)) / DAY_MS;
export const dateOf = (day: number) => new Date(day * DAY_MS).toISOString().slice(0, 10);
