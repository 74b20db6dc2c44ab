import { createContext, type ReactNode, useContext, useEffect, useState } from "react";

type Forms = Map<string, { value: unknown; warnOnUnload: boolean }>;

const FormsContext = createContext<Forms>(new Map());

/** Holds what was typed while the reviewer visits other screens. It is in memory only, since it may be a case's facts. */
export function UnsavedWork({ children }: { children: ReactNode }) {
  const [forms] = useState<Forms>(() => new Map());
  useEffect(() => {
    const warn = (event: Event) =>
      [...forms.values()].some(({ warnOnUnload }) => warnOnUnload) && event.preventDefault();
    addEventListener("beforeunload", warn);
    return () => removeEventListener("beforeunload", warn);
  }, [forms]);
  return <FormsContext value={forms}>{children}</FormsContext>;
}

/**
 * State that outlives its component until it is discarded. With `warnOnUnload`, the browser warns before unloading the
 * page.
 */
export function useUnsaved<Value>(key: string, initial: () => Value, { warnOnUnload = false } = {}) {
  const forms = useContext(FormsContext);
  const [value, setValue] = useState(() => (forms.get(key)?.value as Value | undefined) ?? initial());
  function set(next: Value) {
    forms.set(key, { value: next, warnOnUnload });
    setValue(next);
  }
  return [value, set, () => forms.delete(key)] as const;
}
