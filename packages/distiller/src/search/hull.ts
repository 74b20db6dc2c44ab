import { ChoiceColumn, type Condition, factNamed, type History, type Rows } from "@overrule/core";

const COMPARED = 2000;

/**
 * The narrowest condition on a fact that some rows all meet. Where the fact has an order, it reaches from them away
 * from most of `contrast`.
 */
export function hullOf(history: History, fact: string, rows: Rows, contrast: Rows): Condition | undefined {
  const column = history.columns.get(fact);
  const field = factNamed(history.kind, fact);
  if (!column || !field) return undefined;
  const cellsOf = (some: Rows) =>
    [...some].filter((row) => column.get(row) !== undefined).map((row) => column.cells[row] as number);
  const cells = [...new Set(cellsOf(rows))].sort((a, b) => a - b);
  const [low, high] = [cells[0], cells.at(-1)];
  if (low === undefined || high === undefined) return rows.length > 0 ? { fact, op: "missing" } : undefined;

  const others = cellsOf(contrast.subarray(-COMPARED));
  const upward = others.filter((cell) => cell < low).length >= others.filter((cell) => cell > high).length;
  if (!(column instanceof ChoiceColumn)) {
    return upward
      ? { fact, op: "atLeast", value: column.valueFor(low) }
      : { fact, op: "atMost", value: column.valueFor(high) };
  }
  if (field.type === "boolean")
    return low === high ? { fact, op: "is", value: column.values[low] === true } : undefined;
  const { values } = column;
  const choices = field.ordered
    ? upward
      ? values.slice(low)
      : values.slice(1, high + 1)
    : cells.map((cell) => values[cell]);
  return choices.length < values.length - 1 || field.open ? { fact, op: "in", value: choices.map(String) } : undefined;
}
