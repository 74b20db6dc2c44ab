import type { Facts } from "./expense.ts";

const claim = (id: string, title: string, category: Facts["category"], amount: number, rest?: Partial<Facts>) => ({
  id,
  title,
  facts: { amount, category, hasReceipt: true, clientPresent: false, ...rest },
});
export type Claim = ReturnType<typeof claim>;

/** Fictional. They stand in for your database. */
export const claims = [
  claim("E-1", "Editor licence", "software", 240),
  claim("E-2", "Dinner with a client", "meal", 120, { clientPresent: true }),
  claim("E-3", "A night in Boston", "hotel", 260),
  claim("E-4", "A night in Chicago", "hotel", 310),
  claim("E-5", "A night in Seattle", "hotel", 280),
  claim("E-6", "A night in Denver", "hotel", 295),
  claim("E-7", "A night in Omaha", "hotel", 90),
  claim("E-8", "Lunch with a client", "meal", 110, { clientPresent: true }),
  claim("E-9", "Dinner alone", "meal", 95),
];

export const findClaim = (id: unknown) => claims.find((claim) => claim.id === id);
