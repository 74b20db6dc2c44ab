import { parsed } from "@overrule/core";

const MAX_REMEMBERED = 200;

/** A list of the latest ids that all of a browser's tabs share. Where localStorage is blocked, it stays empty. */
export function createStoredList(name: string, owner: string) {
  const key = `overrule:v1:${name}:${owner}`;
  function read(): string[] {
    try {
      const stored = parsed(localStorage.getItem(key));
      return Array.isArray(stored) ? stored : [];
    } catch {
      return [];
    }
  }
  return {
    key,
    read,
    set(id: string, isListed: boolean) {
      const ids = [...read().filter((other) => other !== id), ...(isListed ? [id] : [])];
      try {
        localStorage.setItem(key, JSON.stringify(ids.slice(-MAX_REMEMBERED)));
      } catch {
        // This tab still has its own state in memory.
      }
    },
  };
}
