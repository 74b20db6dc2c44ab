import { type Condition, type Draft, flattened, implies, negate } from "@overrule/core";

/** Drops from the exceptions whatever the trigger and the other exceptions say already. */
export function simplify(draft: Draft) {
  for (let index = draft.exceptions.length - 1; index >= 0; index--) {
    const others = draft.exceptions.toSpliced(index, 1);
    const known = flattened({ trigger: draft.trigger, exceptions: others });
    const exception = draft.exceptions[index] as Condition[];
    const needed = exception.filter((condition) => !implies(known, condition));
    if (exception.some((condition) => implies(known, negate(condition)))) draft.exceptions = others;
    else if (needed.length > 0) draft.exceptions[index] = needed;
  }
  // "Always, but not if it has a receipt" is "when it has no receipt".
  const lone = draft.trigger.length === 0 && draft.exceptions.find((exception) => exception.length === 1);
  if (lone)
    Object.assign(draft, { trigger: lone.map(negate), exceptions: draft.exceptions.filter((other) => other !== lone) });
}
