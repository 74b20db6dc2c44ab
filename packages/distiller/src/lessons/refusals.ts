import { type Draft, NO_CALL } from "@overrule/core";
import type { Rule, RuleList } from "../search/rule-list.ts";

/**
 * Where no past call was both refused by one rule and swapped by another, their order in the list is arbitrary. So a
 * swap overrides a refusal only if people did make the swap on such a call. Otherwise the refusal wins, as by default.
 */
export function yieldToRefusals(list: RuleList, drafts: ReadonlyMap<Rule, Draft>, idOf: (rule: Rule) => string) {
  const { history } = list.problem;
  const refusals = list.rules.filter(({ action }) => action.decision === NO_CALL);
  for (const [rule, draft] of drafts) {
    const correctness = list.correctnessOf(draft.action);
    const isShown = (refusal: Rule) => history.select(draft, refusal.rows).some((row) => correctness[row] === 2);
    const unshown = refusals.filter((refusal) => refusal !== rule && !isShown(refusal)).map(idOf);
    draft.overrides = draft.overrides.filter((id) => !unshown.includes(id) || rule.origin?.overrides.includes(id));
  }
}
