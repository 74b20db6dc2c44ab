import {
  boundOf,
  type FactRule,
  type Field,
  FREE,
  factNamed,
  isFactRule,
  isList,
  isNumeric,
  type KindSpec,
  labelOf,
  type ParameterRule,
  type Parsed,
  PERCENT,
  parameterOf,
  problemWith,
  readParameter,
} from "@overrule/core";
import { percentOf, shareOf } from "./percent.ts";
import { TYPED } from "./typed.ts";

const CONSTANT_MODES = ["free", "set", "atMost"] as const;
export type Mode = (typeof CONSTANT_MODES)[number] | "copy" | "cap" | "share" | "multiple";

/** A rule for one parameter, while it is being typed. */
export interface RuleRow {
  mode: Mode;
  /** The constant, the percentage or the multiple. */
  text: string;
  /** The fact that the value is computed from. */
  of: string;
  fee: string;
  round: FactRule["round"];
  /** A share or multiple is only an upper limit. */
  isCap: boolean;
  openedShare?: number;
}

export const NO_RULE: RuleRow = { mode: "free", text: "", of: "", fee: "", round: undefined, isCap: false };

const isConstant = (mode: Mode): mode is (typeof CONSTANT_MODES)[number] => CONSTANT_MODES.some((one) => one === mode);
export const readsFact = (mode: Mode) => !isConstant(mode);
export const isAmount = (parameter: Field) => isNumeric(parameter) && !isList(parameter);

export function modesOf(parameter: Field): [Mode, string][] {
  const modes: [Mode, string, boolean][] = [
    ["free", "as usual", true],
    ["set", "exactly", !parameter.token && !isList(parameter)],
    ["atMost", "at most", isAmount(parameter)],
    ["share", "a percentage", isAmount(parameter)],
    ["multiple", "a multiple", isAmount(parameter)],
    ["copy", "the value of", true],
    ["cap", "no more than", isAmount(parameter)],
  ];
  return modes.flatMap(([mode, words, suits]) => (suits ? [[mode, words]] : []));
}

export function ruleRowOf(parameter: Field, rule: ParameterRule | null | undefined): RuleRow {
  if (!isFactRule(rule)) {
    const { mode, text } = parameterOf(parameter, rule, TYPED);
    return { ...NO_RULE, mode, text };
  }
  const { of, share, less, round, cap } = rule;
  const row = { ...NO_RULE, of, round, fee: less === undefined ? "" : TYPED.write(parameter, less) };
  if (share === undefined) return { ...row, mode: cap ? "cap" : "copy" };
  // The lesson's own sentence says "times" from the same share on.
  const mode = share >= 2 ? "multiple" : "share";
  const text = TYPED.write(PERCENT, mode === "share" ? percentOf(share) : share);
  return { ...row, mode, text, isCap: cap === true, openedShare: share };
}

export function readRule(kind: KindSpec, parameter: Field, row: RuleRow): Parsed<ParameterRule | undefined> {
  const { mode, text, of, fee, round } = row;
  if (isConstant(mode))
    return readParameter(mode === "atMost" ? boundOf(parameter) : parameter, { ...FREE, mode, text }, TYPED);
  const label = labelOf(parameter);
  if (!factNamed(kind, of)) return problemWith(label, "Choose the fact that it comes from.");
  const rule: FactRule = { of };
  const isScaled = mode === "share" || mode === "multiple";
  if (isScaled) {
    const { value } = TYPED.read(PERCENT, text);
    if (typeof value !== "number" || value <= 0)
      return problemWith(label, `Enter a ${mode === "share" ? "percentage" : "multiple"} above 0.`);
    rule.share = mode === "share" ? shareOf(value, row.openedShare) : value;
  }
  if (fee.trim() !== "") {
    const { value, problem } = TYPED.read(boundOf(parameter), fee);
    if (problem !== undefined) return problemWith(`fee for ${label}`, problem);
    rule.less = Number(value);
  }
  if (round) rule.round = round;
  if (isScaled ? row.isCap : mode === "cap") rule.cap = true;
  return { value: rule };
}
