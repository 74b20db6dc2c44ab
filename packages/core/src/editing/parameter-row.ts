import { labelOf } from "../kind/label.ts";
import type { Field } from "../kind/spec.ts";
import type { FactRule, ParameterRule } from "../lesson/lesson.ts";
import { type Notation, type Parsed, problemWith } from "./notation.ts";
import { percentOf, shareOf } from "./percent.ts";

/** A rule for one of the action's parameters, while it is being typed. */
export interface ParameterRow {
  mode: "free" | "set" | "atMost" | "share";
  text: string;
  /** The fact that a share is of. */
  of: string;
  /** The rule that was opened. Its fee and cap stay through an edit of the share. */
  opened?: FactRule;
}

export const FREE: ParameterRow = { mode: "free", text: "", of: "" };

export const PERCENT: Field = { name: "percent", type: "number" };

export function parameterOf(field: Field, rule: ParameterRule | null | undefined, notation: Notation): ParameterRow {
  if (rule === null || rule === undefined) return FREE;
  if (typeof rule !== "object") return { ...FREE, mode: "set", text: notation.write(field, rule) };
  if ("atMost" in rule) return { ...FREE, mode: "atMost", text: notation.write(field, rule.atMost) };
  if ("omit" in rule) return FREE;
  return { mode: "share", text: notation.write(PERCENT, percentOf(rule.share ?? 1)), of: rule.of, opened: rule };
}

export function readParameter(
  field: Field,
  { mode, text, of, opened }: ParameterRow,
  notation: Notation,
): Parsed<ParameterRule | undefined> {
  if (mode === "free") return { value: undefined };
  if (mode === "share") {
    const percent = Number(notation.read(PERCENT, text).value);
    if (percent === 100 && of !== "" && opened && opened.share === undefined) return { value: { ...opened, of } };
    if (percent > 0 && of !== "") return { value: { ...opened, share: shareOf(percent, opened?.share), of } };
    return { problem: `For “${labelOf(field)}”: enter a percentage above 0, and choose what it is of.` };
  }
  const { value, problem } = notation.read(field, text);
  if (problem !== undefined) return problemWith(labelOf(field), problem);
  return { value: mode === "set" ? value : { atMost: Number(value) } };
}
