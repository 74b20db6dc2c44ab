import { type ComponentProps, useRef } from "react";
import { useKeys } from "./keys.ts";

/** `shortcut` is a key that presses it. */
export function Button({
  primary,
  shortcut,
  children,
  ...props
}: ComponentProps<"button"> & { primary?: boolean; shortcut?: string }) {
  const ref = useRef<HTMLButtonElement>(null);
  useKeys(shortcut ? { [shortcut]: () => ref.current?.click() } : {});
  return (
    <button
      ref={ref}
      type="button"
      className="ovr-button"
      data-primary={primary || undefined}
      aria-keyshortcuts={shortcut}
      data-key={shortcut?.toUpperCase()}
      {...props}
    >
      {children}
    </button>
  );
}
