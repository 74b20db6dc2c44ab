import type { ReactNode } from "react";

export type Tone = "good" | "warn" | "bad" | "accent";

export function Badge({ tone, children }: { tone?: Tone; children: ReactNode }) {
  return (
    <span className="ovr-badge" data-tone={tone}>
      {children}
    </span>
  );
}
