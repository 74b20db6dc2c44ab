import { holdsPhrase, phraseOf, searchableOf } from "@overrule/language";
import type { KindSpec } from "../kind/spec.ts";
import { editableLabel } from "../lesson/sentences.ts";
import type { Guidance } from "./guidance.ts";

/** How a proposal's draft goes against a lesson's phrases. A proposal with no draft has no wording to object to. */
export function contradictionOf(kind: KindSpec, { avoid, use }: Guidance, proposed: Record<string, unknown> = {}) {
  const draft = kind.editable === undefined ? undefined : proposed[kind.editable];
  if (draft === undefined || draft === null) return undefined;
  const label = editableLabel(kind);
  if (typeof draft !== "string") return { cause: "unreadable" as const, why: `The proposal has no usable ${label}.` };
  const holds = (phrase: string) => holdsPhrase(searchableOf(draft), phraseOf(phrase));
  if (avoid) return holds(avoid) ? { cause: "contradicts" as const, why: `The ${label} holds “${avoid}”.` } : undefined;
  return use && !holds(use) ? { cause: "contradicts" as const, why: `The ${label} lacks “${use}”.` } : undefined;
}
