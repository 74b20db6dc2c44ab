import type { FormHandler } from "../form.ts";

/** A rule is stored as it was proposed. */
export const rule: FormHandler = { showsTotals: true, needsMinimumEvidence: true };
