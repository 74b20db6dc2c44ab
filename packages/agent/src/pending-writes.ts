/** The writes that wait for their next attempt. Calling one gives it up. */
export type PendingWrites = Set<() => void>;

/** Those of every connection that has no database to close. */
export const processWrites: PendingWrites = new Set();

export function giveUp(writes: PendingWrites) {
  for (const end of writes) end();
}
