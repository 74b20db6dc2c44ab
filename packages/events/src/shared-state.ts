import type { Facts, Kind } from "@overrule/core";
import { minimize, type OnUnreadable, onMistyped } from "@overrule/core";
import { type Found, identical, readState } from "./proposal.ts";

export const sameFinding = (a?: Found, b?: Found) => a?.caseId === b?.caseId && identical(a?.proposed, b?.proposed);

/** Follows the little of an agent's shared state that a kind declares. The state itself is not kept. */
export function createStateFollower(kind: Kind, report: OnUnreadable) {
  let values: Facts | undefined;
  let found: Found | undefined;
  let problem: Parameters<OnUnreadable>[0] | undefined;
  let reported: string | undefined;
  return {
    /** The action that the state holds now. */
    found: () => found,

    /** Reports an unreadable state, once until the problem changes. */
    report() {
      if (problem && problem.message !== reported) report(problem);
      reported = problem?.message;
    },

    /** Returns the declared values that changed, if any. The first state seen is no change. */
    take(state: unknown) {
      const before = values;
      problem = undefined;
      const keep: OnUnreadable = (error) => {
        problem = error;
      };
      values = minimize(kind.spec.state, state, onMistyped(kind.name, "step", keep));
      found = readState(kind, state, keep);
      const changed = Object.entries(values).filter(([name, value]) => before && before[name] !== value);
      return changed.length > 0 ? Object.fromEntries(changed) : undefined;
    },
  };
}
