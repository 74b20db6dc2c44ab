export const ISO_DAY = /^\d{4}-\d{2}-\d{2}$/;

export const DAY_MS = 86_400_000;
export const dayOf = (date: string) => Date.parse(date) / DAY_MS;
export const dateOf = (day: number) => new Date(day * DAY_MS).toISOString().slice(0, 10);
