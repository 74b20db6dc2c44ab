import { useEffect, useState } from "react";

const PAUSE_MS = 200;

/** The plain data `value` as it was when typing last paused, and whether it still is that. */
export function useSettled<Value extends object | null>(value: Value) {
  const text = JSON.stringify(value);
  const [settled, setSettled] = useState(text);
  useEffect(() => {
    const timer = setTimeout(() => setSettled(text), PAUSE_MS);
    return () => clearTimeout(timer);
  }, [text]);
  return [JSON.parse(settled) as Value, settled === text] as const;
}
