import { describeLevel, type Lesson, linesOf } from "@overrule/core";
import type { ReactNode } from "react";

export function Line({ label, children }: { label: string; children: ReactNode }) {
  if (!children) return null;
  return (
    <div>
      <dt>{label}</dt>
      <dd>{children}</dd>
    </div>
  );
}

/** `children` are more lines. */
export function Sentences({ lesson, children }: { lesson: Lesson; children?: ReactNode }) {
  return (
    <dl className="ovr-sentences">
      {Object.entries(linesOf(lesson)).map(([label, text]) => (
        <Line key={label} label={label}>
          {label === "Level" ? `${text}. ${describeLevel(lesson)}` : text}
        </Line>
      ))}
      {children}
    </dl>
  );
}
