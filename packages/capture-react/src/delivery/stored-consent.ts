/** What this browser remembers of one person. Every tab shares it. */
export interface StoredConsent {
  /** The runtime's last answer, which is used while it is unreachable. */
  consent?: "given" | "not-given" | "not-needed";
  /** They said "not now", or withdrew. */
  declined?: boolean;
  /** They withdrew, and the runtime has not acknowledged it yet. */
  withdrawing?: boolean;
  /** When they did, by this browser's clock. */
  withdrawnAt?: number;
}

/** Where localStorage is blocked or full, this lasts as long as the page. */
export function createStoredConsent(owner: string, onChange: () => void) {
  const key = `overrule:v1:capture:${owner}`;
  let current: StoredConsent = {};

  function load() {
    try {
      const { reasons, ...stored } = JSON.parse(localStorage.getItem(key) ?? "{}");
      current = stored;
      // Release 0.1 kept recent reasons here, unencrypted.
      if (reasons) localStorage.setItem(key, JSON.stringify(current));
    } catch {
      // Keep what is in memory.
    }
    onChange();
  }

  return {
    get: () => current,

    set(change: StoredConsent) {
      const next = { ...current, ...change };
      if (JSON.stringify(next) === JSON.stringify(current)) return;
      current = next;
      try {
        localStorage.setItem(key, JSON.stringify(current));
      } catch {
        // As above.
      }
      onChange();
    },

    /** Returns a function that stops it. */
    subscribe() {
      const onStorage = (event: StorageEvent) => event.key === key && load();
      addEventListener("storage", onStorage);
      load();
      return () => removeEventListener("storage", onStorage);
    },
  };
}
