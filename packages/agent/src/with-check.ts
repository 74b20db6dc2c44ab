import { asObject, type Case, type CheckResult, type Kind, parsed } from "@overrule/core";
import { isStop } from "@overrule/events";
import { check, intentOf, stoppedInReplay } from "./check.ts";
import type { Link } from "./link.ts";

export interface WithCheckOptions<Args> {
  /** The kind of decision. */
  kind: Kind;
  /**
   * Loads the case that the call would act on. Load its facts yourself: the arguments come from the
   * agent and are untrusted.
   */
  case: (args: Args) => Case | null | undefined | Promise<Case | null | undefined>;
  /** The tool's name, where it is not the kind's own but one that a lesson may say not to call. */
  tool?: string;
  /** False where a middleware in another process stores the proposal. */
  store?: boolean;
}

/** What the agent gets in place of the handler's result. */
export type Stopped = CheckResult & { outcome: "stopped" };

/** Returns the stop in a tool's result, or undefined if it is an ordinary result. */
export function stopIn(result: unknown) {
  const value = parsed(result);
  const { outcome, objections, text } = asObject(value) ?? {};
  return isStop(value) ? ({ outcome, objections, text } as Stopped) : undefined;
}

/** Wraps the handler of a tool that the agent runs itself. A call that a gate stops never reaches it. */
export function withCheck<Args, Rest extends unknown[], Result>(
  linkOf: () => Link,
  handler: (args: Args, ...rest: Rest) => Result | Promise<Result>,
  { kind, case: caseOf, store, ...options }: WithCheckOptions<Args>,
) {
  const tool = options.tool === kind.tool ? undefined : options.tool;
  return async (args: Args, ...rest: Rest): Promise<Result | Stopped> => {
    const link = linkOf();
    if (link.isReplay) return stoppedInReplay();
    const call = tool ? undefined : intentOf(kind, args);
    if (!tool && !call) return handler(args, ...rest);
    let found: Case | null | undefined;
    try {
      found = await caseOf(args);
    } catch (error) {
      link.onFailure("The case could not be loaded, so any gate may apply", error);
    }
    // Another case's facts say nothing about the one that the call names.
    if (call?.caseId !== undefined && String(found?.id) !== call.caseId) found = undefined;
    const checked = await check(link, kind, { case: found, proposed: call?.proposed, tool, store });
    return stopIn(checked) ?? handler(args, ...rest);
  };
}
