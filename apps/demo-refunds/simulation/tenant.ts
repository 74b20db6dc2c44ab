/** Each simulated month has a tenant of its own, apart from the desk's. A cookie names this browser's latest. */
export const MONTH_COOKIE = "demo-month";

export const tenantOfMonth = (month: string) => `simulated month ${month}`;
