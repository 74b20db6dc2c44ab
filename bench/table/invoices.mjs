// Seeded invoices: each vendor has an account, some change it once, and clerks slip.
export const USUAL = {
  vendors: 3000,
  accounts: 200,
  past: 20_000,
  later: 5000,
  /** How steeply the vendors' shares of the invoices fall, as the exponent of Zipf's law. */
  skew: 1,
  slips: 0.03,
  /** A slip goes to any account, or to one beside the right one. */
  slipsNearby: false,
  /** The share of vendors that change their account, each at any time in the past. */
  changing: 0.1,
  /** How often the agent proposes the right account. With null there is no agent. */
  agent: /** @type {number | null} */ (null),
  /** Invoices above this go to fixed assets, whatever the vendor. */
  assetsAbove: Infinity,
};
export const FIXED_ASSETS = "1500";

/** @param {number} seed @param {Partial<typeof USUAL>} shape */
export function invoices(seed, shape = {}) {
  const { vendors, accounts, past, later, skew, slips, slipsNearby, changing, agent, assetsAbove } = {
    ...USUAL,
    ...shape,
  };
  let state = seed * 2654435761;
  const random = () => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return (Math.imul(state ^ (state >>> 15), 2246822519) >>> 0) / 2 ** 32;
  };
  const anyAccount = () => Math.floor(random() * accounts);
  const likelyAccount = () => Math.floor(random() ** 2 * accounts);
  let total = 0;
  const all = Array.from({ length: vendors }, (_, rank) => {
    total += (rank + 1) ** -skew;
    const changesAt = random() < changing ? random() * past : Infinity;
    return { name: `Vendor ${rank + 1}`, upTo: total, first: likelyAccount(), second: likelyAccount(), changesAt };
  });

  const rows = Array.from({ length: past + later }, (_, index) => {
    const drawn = random() * total;
    const vendor = all.find(({ upTo }) => upTo >= drawn) ?? all[0];
    if (!vendor) throw new Error("There must be a vendor.");
    const amount = Math.round(20 * 1000 ** (random() ** 1.5) * 100) / 100;
    const own = index < vendor.changesAt ? vendor.first : vendor.second;
    const right = amount > assetsAbove ? FIXED_ASSETS : String(6000 + own);
    const wrong = slipsNearby ? (own + (random() < 0.5 ? 1 : accounts - 1)) % accounts : anyAccount();
    return {
      vendor: vendor.name,
      amount,
      right,
      account: random() < slips ? String(6000 + wrong) : right,
      proposed: agent === null ? undefined : random() < agent ? right : String(6000 + likelyAccount()),
      at: new Date(Date.UTC(2025, 0, 1) + (index / past) * 365 * 86_400_000).toISOString(),
    };
  });
  return { past: rows.slice(0, past), later: rows.slice(past) };
}
