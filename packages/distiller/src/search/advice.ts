import {
  type Advice,
  type History,
  isNumeric,
  type ParameterRule,
  type Proposals,
  type Rows,
  tally,
} from "@overrule/core";

const MOST_DECISIONS = 40;
const MOST_ROWS = 2000;
const RULES_PER_PARAMETER = 3;

/** Constants, caps and shares of a fact that would explain at least two of these rows' values, the likeliest first. */
export function parameterRules(history: History, proposals: Proposals, parameter: string, rows: Rows): ParameterRule[] {
  const measures = history.kind.facts.filter(isNumeric);
  const explanations = (row: number) => {
    const value = history.decided(row)[parameter];
    const proposed = proposals[row]?.[parameter];
    if (value === undefined || Array.isArray(value)) return [];
    const rules: ParameterRule[] = [value];
    if (typeof value === "number") {
      if (typeof proposed === "number" && proposed > value) rules.unshift({ atMost: value });
      for (const { name } of measures) {
        const whole = Number(history.columns.get(name)?.get(row));
        const share = Math.round((value / whole) * 100) / 100;
        if (share > 0 && Math.abs(share * whole - value) < 0.011) rules.push({ share, of: name });
      }
    }
    return rules.map((rule) => JSON.stringify(rule));
  };
  const counts = new Map(tally(rows.subarray(-MOST_ROWS), explanations));
  // Where people only ever lowered a number, a constant would also raise it, as in paying 200 on a claim for 90.
  const isOnlyACap = (rule: string) => counts.get(JSON.stringify({ atMost: JSON.parse(rule) })) === counts.get(rule);
  return [...counts]
    .filter(([rule, count]) => count >= 2 && !isOnlyACap(rule))
    .slice(0, RULES_PER_PARAMETER)
    .map(([rule]) => JSON.parse(rule));
}

/** Text is a person's own, so it never becomes advice. */
export const learnableParameters = ({ kind }: History) =>
  kind.parameters.filter(({ type }) => type !== "text").map(({ name }) => name);

/** What lessons could advise, to get these rows right. */
export function adviceFor(history: History, proposals: Proposals, unexplained: Rows): Advice[] {
  const decisionOf = (row: number) => history.decided(row).decision;
  const decisions = tally(unexplained, decisionOf).slice(0, MOST_DECISIONS);
  return decisions.flatMap(([decision]) => {
    const rows = unexplained.filter((row) => decisionOf(row) === decision);
    const edited = rows.filter((row) => proposals[row]?.decision === decision);
    const edits = learnableParameters(history).flatMap((name) => {
      const changed = edited.filter((row) => history.decided(row)[name] !== proposals[row]?.[name]);
      return parameterRules(history, proposals, name, changed).map(
        (rule): Advice => ({ decision: null, [name]: rule }),
      );
    });
    return edited.length < rows.length ? [{ decision }, ...edits] : edits;
  });
}
