import { type Half, isCorrection, isOneOff, type KindSpec } from "@overrule/core";

/** Columns that are computed from a trace, so that SQL can filter on them. */
export const derivedColumns = (kind: KindSpec, trace: Parameters<typeof isCorrection>[0] & Pick<Half, "reason">) => ({
  correction: isCorrection(trace),
  oneOffInReason: isOneOff(kind, trace.reason),
});
