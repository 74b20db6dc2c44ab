import { holdsPhrase, phraseOf, searchableOf } from "@overrule/language";
import type { Facts } from "../../kind/facts.ts";
import type { KindSpec } from "../../kind/spec.ts";
import { editableLabel } from "../../lesson/describe.ts";
import type { Intent } from "../form.ts";
import type { WordingFields } from "./schema.ts";

/** How a proposal's draft goes against a lesson's phrases. A proposal with no draft has no wording to object to. */
export function conflictWithWording(
  kind: KindSpec,
  { guidance }: WordingFields,
  _facts: Facts,
  { proposed = {} }: Intent,
) {
  const { avoid, use } = guidance;
  const draft = kind.editable === undefined ? undefined : proposed[kind.editable];
  if (draft === undefined || draft === null) return undefined;
  const label = editableLabel(kind);
  if (typeof draft !== "string") return { cause: "unreadable" as const, why: `The proposal has no usable ${label}.` };
  const holds = (phrase: string) => holdsPhrase(searchableOf(draft), phraseOf(phrase));
  if (avoid) return holds(avoid) ? { cause: "contradicts" as const, why: `The ${label} holds “${avoid}”.` } : undefined;
  return use && !holds(use) ? { cause: "contradicts" as const, why: `The ${label} lacks “${use}”.` } : undefined;
}
