import { describeConditions } from "../condition/describe.ts";
import type { KindSpec } from "../kind/spec.ts";

/** Why a lesson may not be proposed. */
export interface Block {
  cause: "protected_trait" | "limit" | "identifier" | "free_text" | "judged_fact" | "one_off";
  /** Built only from the kind's declaration and fixed text, so it holds no personal data. */
  message: string;
}

export const blockOnLimit = (kind: KindSpec, { never, when }: KindSpec["limits"][number]): Block => ({
  cause: "limit",
  message: `The kind never allows “${never}”${when.length > 0 ? ` when ${describeConditions(kind, when)}` : ""}.`,
});
