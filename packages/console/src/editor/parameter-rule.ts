import {
  boundOf,
  emptiesList,
  type FactRule,
  type Field,
  FREE,
  factNamed,
  isFactRule,
  isList,
  isNumeric,
  isOmission,
  type KindSpec,
  labelOf,
  type ParameterRow,
  type ParameterRule,
  type Parsed,
  PERCENT,
  parameterOf,
  percentOf,
  problemWith,
  readParameter,
} from "@overrule/core";
import { TYPED } from "./typed.ts";

// Core's `ParameterRow` opens and reads every rule, here and in `<MyData>`. The console adds three ways to say a share,
// inputs for its fee, rounding and cap, and leaving out or emptying an agent's argument.
export type Mode = ParameterRow["mode"] | "copy" | "cap" | "multiple" | "omit" | "empty";

export interface RuleRow extends Omit<ParameterRow, "mode"> {
  mode: Mode;
  fee: string;
  round: FactRule["round"];
  /** A share or multiple is only an upper limit. */
  isCap: boolean;
}

export const NO_RULE: RuleRow = { ...FREE, fee: "", round: undefined, isCap: false };

const isConstant = (mode: Mode) => mode === "free" || mode === "set" || mode === "atMost";
export const readsFact = (mode: Mode) => !isConstant(mode) && mode !== "omit" && mode !== "empty";
export const isAmount = (parameter: Field) => isNumeric(parameter) && !isList(parameter);

export function modesOf(kind: KindSpec, parameter: Field): [Mode, string][] {
  const modes: [Mode, string, boolean][] = [
    ["free", "as usual", true],
    ["set", "exactly", !parameter.token && !isList(parameter) && parameter.type !== "text"],
    ["atMost", "at most", isAmount(parameter)],
    ["share", "a percentage", isAmount(parameter)],
    ["multiple", "a multiple", isAmount(parameter)],
    ["copy", "the value of", parameter.type !== "text"],
    ["cap", "no more than", isAmount(parameter)],
    ["omit", "left out", !!kind.agent],
    ["empty", "an empty list", !!kind.agent && parameter.name.endsWith("[]")],
  ];
  return modes.flatMap(([mode, words, suits]) => (suits ? [[mode, words]] : []));
}

export function ruleRowOf(parameter: Field, rule: ParameterRule | null | undefined): RuleRow {
  if (isOmission(rule)) return { ...NO_RULE, mode: emptiesList(rule) ? "empty" : "omit" };
  const opened = { ...NO_RULE, ...parameterOf(parameter, rule, TYPED) };
  if (!isFactRule(rule)) return opened;
  const { share, less, round, cap = false } = rule;
  const row = { ...opened, round, fee: less === undefined ? "" : TYPED.write(parameter, less) };
  if (share === undefined) return { ...row, mode: cap ? "cap" : "copy", text: "" };
  // The lesson's own sentence says "times" from the same share on.
  return { ...row, isCap: cap, ...(share >= 2 && { mode: "multiple", text: TYPED.write(PERCENT, share) }) };
}

export function readRule(kind: KindSpec, parameter: Field, row: RuleRow): Parsed<ParameterRule | undefined> {
  const { mode, text, of, fee, round } = row;
  if (mode === "omit") return { value: { omit: true } };
  if (mode === "empty") return { value: { omit: "items" } };
  if (isConstant(mode))
    return readParameter(mode === "atMost" ? boundOf(parameter) : parameter, { ...row, mode }, TYPED);
  const label = labelOf(parameter);
  if (!factNamed(kind, of)) return problemWith(label, "Choose the fact that it comes from.");
  const times = Number(TYPED.read(PERCENT, text).value);
  if (mode === "multiple" && !(times > 0)) return problemWith(label, "Enter a multiple above 0.");
  const less = fee.trim() === "" ? undefined : TYPED.read(boundOf(parameter), fee);
  if (less?.problem !== undefined) return problemWith(`fee for ${label}`, less.problem);

  const isScaled = mode === "share" || mode === "multiple";
  const opened: FactRule = {
    of,
    ...(isScaled && { share: row.opened?.share ?? 1 }),
    ...(less && { less: Number(less.value) }),
    ...(round && { round }),
    ...((isScaled ? row.isCap : mode === "cap") && { cap: true }),
  };
  const percent = mode === "share" ? text : TYPED.write(PERCENT, isScaled ? percentOf(times) : 100);
  return readParameter(parameter, { mode: "share", text: percent, of, opened }, TYPED);
}
