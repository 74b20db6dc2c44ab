import type { Kind } from "../kind/define.ts";
import { minimize } from "../kind/minimize.ts";
import type { Facts } from "../trace/trace.ts";
import { type Found, identical, readState } from "./proposal.ts";

export const sameFinding = (a?: Found, b?: Found) => a?.caseId === b?.caseId && identical(a?.proposed, b?.proposed);

/** Follows the little of an agent's shared state that a kind declares. The state itself is not kept. */
export function createStateFollower(kind: Kind) {
  let values: Facts | undefined;
  let found: Found | undefined;
  return {
    /** The action that the state holds now. */
    found: () => found,

    /** Returns the declared values that changed, if any. The first state seen is no change. */
    take(state: unknown) {
      const before = values;
      values = minimize(kind.spec.state, state);
      found = readState(kind, state);
      const changed = Object.entries(values).filter(([name, value]) => before && before[name] !== value);
      return changed.length > 0 ? Object.fromEntries(changed) : undefined;
    },
  };
}
