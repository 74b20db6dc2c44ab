import { useEffect, useState } from "react";

const DEBOUNCE_MS = 200;

/** Debounces plain data: returns `value` as it was when typing last paused, and whether it is still current. */
export function useDebounced<Value extends object | null>(value: Value) {
  const text = JSON.stringify(value);
  const [settled, setSettled] = useState(text);
  useEffect(() => {
    const timer = setTimeout(() => setSettled(text), DEBOUNCE_MS);
    return () => clearTimeout(timer);
  }, [text]);
  return [JSON.parse(settled) as Value, settled === text] as const;
}
