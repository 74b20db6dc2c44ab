import { type KindSpec, type TraceInput, withoutTexts } from "@overrule/core";
import { holdsPhrase, markOf, searchableOf } from "@overrule/language";

/**
 * Removes the full draft texts from an incoming trace. Only a server is trusted to report which
 * phrases a draft contained.
 */
export function admitTexts(
  kind: KindSpec,
  input: TraceInput,
  isFromServer: boolean,
  watched: readonly string[] = [],
): TraceInput {
  if (kind.editable === undefined) return input.drafted || input.edit ? { ...input, drafted: null, edit: null } : input;
  const kept = withoutTexts(kind.editable, input);
  const draft = input.proposed?.[kind.editable];
  if (!kept.drafted) return kept;
  const { mark } = kept.drafted;
  if (!isFromServer) return { ...kept, drafted: { mark } };
  if (typeof draft !== "string" || watched.length === 0) return kept;
  const searchable = searchableOf(draft);
  const phrases = Object.fromEntries(watched.map((phrase) => [markOf(phrase), holdsPhrase(searchable, phrase)]));
  return { ...kept, drafted: { mark, phrases } };
}
