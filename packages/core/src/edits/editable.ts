import { compare, markOf } from "@overrule/language";
import type { Action } from "../kind/facts.ts";
import type { Case } from "../trace/case.ts";
import { changesProposal, type TraceInput } from "../trace/trace.ts";

type Sides = Pick<TraceInput, "proposed" | "decided" | "rationale" | "reason" | "editedFrom" | "drafted" | "edit">;

/** Removes the draft and the person's final text from a trace, and stores the draft's hash and their diff instead. */
export function withoutTexts<Given extends Sides>(parameter: string, trace: Given, caseText = ""): Given & Sides {
  const { editedFrom, ...kept }: Sides = trace;
  const [proposed, final] = (["proposed", "decided"] as const).map((side) => {
    const action = trace[side];
    if (!action) return undefined;
    const { [parameter]: text, ...rest } = action;
    kept[side] = { ...rest, decision: action.decision };
    return typeof text === "string" ? text : undefined;
  });
  const draft = proposed ?? editedFrom ?? undefined;
  if (proposed !== undefined) kept.drafted = { mark: markOf(proposed) };
  if (final !== undefined) kept.edit = compare(draft, final, caseText);
  for (const text of [draft?.trim(), final?.trim()]) {
    for (const field of ["rationale", "reason"] as const)
      if (text) kept[field] &&= kept[field].replaceAll(text, "[draft]");
  }
  return kept as Given;
}

export interface Editable {
  parameter: string;
  /**
   * Words that either text copies from `caseTexts`, the customer's messages, are not kept. An empty set means that the
   * case was not seen, and then no words are. A case without a text gives `undefined`. @internal
   */
  withoutTexts<Given extends Sides>(trace: Given, caseTexts: ReadonlySet<Case["text"]>): Given & Sides;
  /** Whether the decision differs from the proposal, beyond typo fixes in the draft. @internal */
  differs(sides: { proposed: Action; decided: Action }): boolean;
}

/** Marks a text parameter as a draft. It carries the diff code, so that pages without drafts do not bundle it. */
export const editable = (parameter: string): Editable => ({
  parameter,
  withoutTexts(trace, caseTexts) {
    const kept = withoutTexts(parameter, trace, [...caseTexts].join("\n"));
    return kept.edit && caseTexts.size === 0 ? { ...kept, edit: { mark: kept.edit.mark, changes: [] } } : kept;
  },
  differs: (sides) => changesProposal(withoutTexts(parameter, sides)),
});
