import { parsed } from "@overrule/core";

const MAX_REMEMBERED = 200;

/**
 * The calls that one person has answered in any tab of this browser, so that none is carried out twice. It holds only
 * their fingerprints. Where localStorage is blocked, each tab knows only its own.
 */
export function createAnsweredCalls(owner: string) {
  const key = `overrule:v1:answered:${owner}`;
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
    set(id: string, isAnswered: boolean) {
      const ids = [...read().filter((other) => other !== id), ...(isAnswered ? [id] : [])];
      try {
        localStorage.setItem(key, JSON.stringify(ids.slice(-MAX_REMEMBERED)));
      } catch {
        // This tab still remembers its own answers.
      }
    },
  };
}
