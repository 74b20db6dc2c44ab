import type { CheckResult, Kind } from "@overrule/core";
import type { Link } from "../link.ts";

type FirstAttempt = NonNullable<CheckResult["firstAttempt"]>;

const byLink = new WeakMap<Link, Map<string, Map<string | undefined, FirstAttempt>>>();

/**
 * A kind's proposals that were sent back during this request, by case. A middleware and a wrapped tool both read them,
 * so that they judge a second attempt alike.
 */
export function firstAttemptsOf(link: Link, { name }: Kind) {
  const kinds = byLink.get(link) ?? new Map<string, Map<string | undefined, FirstAttempt>>();
  const attempts = kinds.get(name) ?? new Map<string | undefined, FirstAttempt>();
  byLink.set(link, kinds.set(name, attempts));
  return attempts;
}
