import { useLayoutEffect } from "react";
import { useUnsaved } from "../../shell/unsaved.tsx";

export type Ticks = ReturnType<typeof useTicks>;

/** The rows that a reviewer means to strike. They are kept by lesson, so that they outlast a newer version. */
export function useTicks(lesson: string, onUnsaved: (hasUnsaved: boolean) => void) {
  const [values, set, discard] = useUnsaved<string[]>(`strike ${lesson}`, () => []);
  const hasTicks = values.length > 0;
  useLayoutEffect(() => {
    onUnsaved(hasTicks);
    return () => onUnsaved(false);
  }, [hasTicks, onUnsaved]);
  return {
    values,
    toggle: (value: string) => set(values.includes(value) ? values.filter((one) => one !== value) : [...values, value]),
    clear() {
      set([]);
      discard();
    },
  };
}
