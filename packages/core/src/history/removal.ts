import { DAY_MS } from "../days.ts";

/** How long the runtime keeps the record of a deletion, for those who cache a history. */
export const REMOVALS_KEPT_MS = 30 * DAY_MS;

/**
 * A 53-bit hash of a trace's id, which identifies a deleted trace only to a cache that still has the id. A cache hashes
 * all of its ids, and `fingerprint` is too slow for that.
 */
export function removalMark(id: string) {
  let low = 0x811c9dc5;
  let high = 0x9e3779b9;
  for (let index = 0; index < id.length; index++) {
    const unit = id.charCodeAt(index);
    low = Math.imul(low ^ unit, 0x85ebca6b);
    low ^= low >>> 15;
    high = Math.imul(high ^ unit, 0xc2b2ae35);
    high ^= high >>> 13;
  }
  return (high >>> 11) * 2 ** 32 + (low >>> 0);
}
