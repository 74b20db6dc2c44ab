import { useLayoutEffect } from "react";
import { areSingleKeysOn } from "./single-keys.ts";

/** The key that was pressed, unless it is meant for a field, a dialog, the browser or the host's own page. */
export function shortcutOf(event: KeyboardEvent) {
  const { target, key, metaKey, ctrlKey, altKey, defaultPrevented } = event;
  if (defaultPrevented || metaKey || ctrlKey || altKey || !(target instanceof Element)) return undefined;
  if (!areSingleKeysOn()) return undefined;
  const isOurs = target === document.body || target.closest(".ovr-console");
  const isTyping = target.matches("input:not([type=checkbox], [type=radio]), textarea, select");
  return isOurs && !isTyping && !document.querySelector("dialog:modal") ? key.toLowerCase() : undefined;
}

/** `useKeys({ j: next })`. List a new key in shell/shortcuts.tsx. */
export function useKeys(actions: Record<string, (() => void) | false | undefined>) {
  useLayoutEffect(() => {
    function onKey(event: KeyboardEvent) {
      const action = actions[shortcutOf(event) ?? ""];
      if (!action) return;
      event.preventDefault();
      action();
    }
    document.addEventListener("keydown", onKey);
    return () => document.removeEventListener("keydown", onKey);
  });
}
