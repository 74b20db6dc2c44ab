import type { CheckResult, Kind } from "@overrule/core";
import type { Link } from "../link.ts";

export interface SentBack {
  attempt: NonNullable<CheckResult["firstAttempt"]>;
  /** The case of the run or step that sent it back. A request may run several at once. */
  runsCase: string | undefined;
  /** A second attempt has been checked against it. */
  isAnswered?: boolean;
}

const byLink = new WeakMap<Link, Map<string, Map<string | undefined, SentBack>>>();

/**
 * A kind's proposals that were sent back during this request, by case. A middleware and a wrapped tool both read them,
 * so that they judge a second attempt alike.
 */
export function firstAttemptsOf(link: Link, { name }: Kind) {
  const kinds = byLink.get(link) ?? new Map<string, Map<string | undefined, SentBack>>();
  const attempts = kinds.get(name) ?? new Map<string | undefined, SentBack>();
  byLink.set(link, kinds.set(name, attempts));
  return attempts;
}
