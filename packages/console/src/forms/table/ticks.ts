import { useUnsaved } from "../../shell/unsaved.tsx";

export type Ticks = ReturnType<typeof useTicks>;

/** The rows that a reviewer means to strike. They are kept by lesson, so that they outlast a newer version. */
export function useTicks(lesson: string) {
  const [values, set, discard] = useUnsaved<string[]>(`strike ${lesson}`, () => []);
  return {
    values,
    toggle: (value: string) => set(values.includes(value) ? values.filter((one) => one !== value) : [...values, value]),
    clear() {
      set([]);
      discard();
    },
  };
}
