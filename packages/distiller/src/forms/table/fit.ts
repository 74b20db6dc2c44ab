import {
  type Draft,
  type History,
  indexOf,
  MAX_TABLE_ROWS,
  replayRows,
  rowGuard,
  type TableVersion,
  tracksWithin,
  type Version,
  withoutStruck,
  withRows,
} from "@overrule/core";

/** Fills `frame` with the rows that the decisions support. A row in force is kept if its value has no decisions. */
export function fitRows(history: History, frame: TableVersion, active: readonly Version[], inForce?: Draft["table"]) {
  const tracks = tracksWithin(history, frame, active);
  const blockOn = rowGuard(history.kind);
  const decisions = new Map(inForce && indexOf(inForce));
  const newestFirst = [...tracks].sort(([, a], [, b]) => history.byTime(b.rows.at(-1) ?? 0, a.rows.at(-1) ?? 0));
  for (const [value, { decision }] of newestFirst) {
    if (blockOn({ value, decision })) decisions.delete(value);
    else if (decisions.has(value) || decisions.size < MAX_TABLE_ROWS) decisions.set(value, decision);
  }
  const tried = replayRows(history, { ...frame, table: withRows(frame.table, decisions) }, active);
  for (const { value, verdict } of tried.rows) if (verdict === "fail") decisions.delete(value);
  const fitted = { ...frame, table: withRows(frame.table, decisions) };
  return { ...fitted, table: withoutStruck(history, fitted, frame.table.struck ?? [], inForce) };
}
