import { type ComponentProps, useRef } from "react";
import { useKeys } from "./keys.ts";
import { useSingleKeys } from "./single-keys.ts";

/** `shortcut` is a key that presses it. */
export function Button({
  primary,
  shortcut,
  children,
  ...props
}: ComponentProps<"button"> & { primary?: boolean; shortcut?: string }) {
  const ref = useRef<HTMLButtonElement>(null);
  useKeys(shortcut ? { [shortcut]: () => ref.current?.click() } : {});
  const key = useSingleKeys() ? shortcut : undefined;
  return (
    <button
      ref={ref}
      type="button"
      className="ovr-button"
      data-primary={primary || undefined}
      aria-keyshortcuts={key}
      data-key={key?.toUpperCase()}
      {...props}
    >
      {children}
    </button>
  );
}
