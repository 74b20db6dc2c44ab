import { type Draft, type FlagInput, type History, keep, MAX_FLAGGED, type Rows, tally } from "@overrule/core";

export function flagFor(history: History, type: FlagInput["type"], rows: Rows, lesson?: Draft): FlagInput[] {
  const traceIds = [...rows.subarray(-MAX_FLAGGED)].map(history.idOf);
  return rows.length > 0 ? [{ type, lesson, count: rows.length, traceIds }] : [];
}

/** Decisions that nothing may be learned from: their reasons cite a protected trait, or they cross one of the kind's limits. */
export function forbidden(history: History): Rows[] {
  const overrode = (row: number) => !history.isAccepted(row);
  const citing = keep(history.rows, (row) => history.about(row).trait !== undefined && overrode(row));
  const byTrait = tally(citing, (row) => history.about(row).trait).map(([trait]) =>
    keep(citing, (row) => history.about(row).trait === trait),
  );
  const byLimit = history.kind.limits.map(({ never, when }) =>
    keep(
      history.select({ trigger: when, exceptions: [] }),
      (row) => history.decided(row).decision === never && overrode(row),
    ),
  );
  return [...byTrait, ...byLimit];
}
