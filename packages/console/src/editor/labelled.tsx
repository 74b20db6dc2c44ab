import type { ReactNode } from "react";

/** A line of a form. Its controls name themselves to a screen reader. */
export function Labelled({ label, hint, children }: { label: string; hint?: string; children: ReactNode }) {
  return (
    <div className="ovr-labelled">
      <span className="ovr-muted">{label}</span>
      <div>
        {children}
        {hint && <p className="ovr-hint">{hint}</p>}
      </div>
    </div>
  );
}
