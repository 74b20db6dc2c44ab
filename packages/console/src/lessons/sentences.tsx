import { capitalized, type Lesson } from "@overrule/core";
import type { ReactNode } from "react";
import { LEVELS_IN_WORDS } from "../review/reach.tsx";

/** All that a version tells the agent, as labelled lines. */
export const linesOf = ({ sentences, overrides, level }: Lesson) => ({
  When: sentences.when,
  Do: sentences.do,
  "Not if": sentences.notIf.join("\nor if "),
  Overrides: overrides.join(", "),
  For: sentences.for,
  Level: capitalized(level),
});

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
          {label === "Level" ? `${text}. ${LEVELS_IN_WORDS[lesson.level]}` : text}
        </Line>
      ))}
      {children}
    </dl>
  );
}
