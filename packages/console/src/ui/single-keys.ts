import { useSyncExternalStore } from "react";

const STORED_AS = "overrule:v1:single-keys";
const CHANGED = "overrule:single-keys-changed";

/** For a browser that refuses storage, where the choice lasts until a reload. */
let unstored = true;

/** Speech input and a slip of the hand press single keys too, so each reviewer may turn them off in their browser. */
export function areSingleKeysOn() {
  try {
    return localStorage.getItem(STORED_AS) !== "off";
  } catch {
    return unstored;
  }
}

export function setSingleKeys(on: boolean) {
  try {
    localStorage.setItem(STORED_AS, on ? "on" : "off");
  } catch {
    unstored = on;
  }
  dispatchEvent(new Event(CHANGED));
}

function subscribe(onChange: () => void) {
  const ended = new AbortController();
  for (const type of [CHANGED, "storage"]) addEventListener(type, onChange, { signal: ended.signal });
  return () => ended.abort();
}

export const useSingleKeys = () => useSyncExternalStore(subscribe, areSingleKeysOn, () => true);
