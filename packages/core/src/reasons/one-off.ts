import { saysOneOff, vocabularyFor } from "@overrule/language/reading";
import type { KindSpec } from "../kind/spec.ts";

/** Whether a reason marks its decision as a one-off, in any built-in language or in one of the kind's own. */
export const isOneOff = (kind: Pick<KindSpec, "languages">, reason: string | null | undefined) =>
  !!reason && saysOneOff(vocabularyFor(kind.languages), reason);
