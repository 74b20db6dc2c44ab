import type { Kind } from "../define/kind.ts";
import { parsed } from "../json.ts";
import { recordedFacts } from "../judged/judged.ts";
import { minimize } from "../kind/minimize.ts";
import type { KindSpec } from "../kind/spec.ts";
import { unreadable } from "../kind/unreadable.ts";
import { MAX_NAME_LENGTH, MAX_NAMES } from "./trace.ts";

/** One thing to decide. Its facts are read from `facts`, or from the object itself; the rest of it is ignored. */
export interface Case {
  /** Your own id for it, by which the halves of a trace are paired. */
  id: string | number;
  /** Without it, the facts are read from the case itself. What the kind does not declare is ignored. */
  facts?: object;
  /** The host's id for the person that the case is about. */
  subject?: string;
  /** Names that belong to the case, such as the customer's. They are redacted from its free text. */
  names?: readonly (string | null | undefined)[];
  /** What the customer wrote, to answer judged facts and to keep their words out of edits. It is never stored. */
  text?: string | null;
}

export type MinimalCase = ReturnType<typeof minimizeCase>;

/** All of a case that may leave the host, as the fields of a trace. */
export function minimizeCase(kind: KindSpec, given: Case, onMistyped?: (name: string, expected: string) => void) {
  return {
    caseId: String(given.id),
    subject: given.subject ? String(given.subject) : undefined,
    facts: minimize(recordedFacts(kind), parsed(given.facts) ?? given, onMistyped),
    names: namesIn(given.names),
  };
}

/** The names in these lists, within a trace's limits. */
export function namesIn(...lists: unknown[]) {
  const names = lists.flat().flatMap((name) => (typeof name === "string" && name.slice(0, MAX_NAME_LENGTH)) || []);
  return names.length > 0 ? [...new Set(names)].slice(0, MAX_NAMES) : undefined;
}

/** An error for each fact that the kind requires and that is not among `facts`, perhaps because it has another key. */
export const missingFacts = (kind: Kind, facts: object) =>
  Object.entries(kind.facts.shape).flatMap(([name, schema]) =>
    Object.keys(facts).some((key) => key === name || key.split(/[.[]/)[0] === name) ||
    [undefined, null].some((none) => schema.safeParse(none).success)
      ? []
      : unreadable(kind.name, "case", `"${name}" is missing`, name),
  );
