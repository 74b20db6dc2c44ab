import type { Attempts } from "@overrule/client";

export const number = (count: number) => count.toLocaleString("en");

export const percent = (share: number) => share.toLocaleString("en", { style: "percent" });

export const successOf = ({ accepted, attempts }: Attempts) => (attempts > 0 ? accepted / attempts : null);

/** "45 of 50 (90%)". */
export const outOf = ({ accepted, attempts }: Attempts) =>
  attempts > 0 ? `${number(accepted)} of ${number(attempts)} (${percent(accepted / attempts)})` : "no cases";

export const points = (share: number) =>
  (share * 100).toLocaleString("en", { maximumFractionDigits: 0, signDisplay: "always" }).replace("-", "−");

export const shortDay = (day: string) =>
  new Date(day).toLocaleDateString("en", { month: "short", day: "numeric", timeZone: "UTC" });
