import { ranUnreviewed } from "../agent/calls.ts";
import { traitInText } from "../guards/traits.ts";
import type { KindSpec } from "../kind/spec.ts";
import type { Audience } from "../lesson/lesson.ts";
import { isOneOff } from "../reasons/one-off.ts";
import { calledFirst } from "../trace/situation.ts";
import type { Trace, VersionRef } from "../trace/trace.ts";
import type { SharedValues } from "./shared-values.ts";

export type DecisionContextFields = Partial<
  Pick<Trace, "reason" | "oneOff" | "missedSteps" | "steps" | "recalled"> & Audience
>;

/** Everything about a decision except its facts and actions. Equal objects are shared between rows. */
export interface DecisionContext extends Audience {
  reason: string | null;
  /** Set by the "just this once" switch or by the reason's wording. A history excludes such a decision. */
  oneOff: boolean;
  /** The protected trait that its reason cites. */
  trait: string | undefined;
  /** The declared steps that the person took, in order. */
  steps: string[];
  missedSteps: string[];
  /** The tools that the agent called. Undefined where its run was not recorded, as for an imported decision. */
  tools: string[] | undefined;
  /** Those that it called before its proposal, without failing. */
  called: string[] | undefined;
  recalled: VersionRef[];
  /** The agent ran the call itself, and no person answered it. */
  ranUnreviewed: boolean;
  /** The same, while the time to undo it has not passed. */
  mayBeUndone: boolean;
}

/** The size of the cache of reasons. Stock phrases are few and fit in it, and other reasons occur only once. */
const MAX_CACHED_REASONS = 10_000;

export class DecisionContextReader {
  readonly #reasons = new Map<string, Pick<DecisionContext, "reason" | "oneOff" | "trait">>();

  constructor(
    private readonly kind: KindSpec,
    private readonly shared: SharedValues,
  ) {}

  read(
    { actor = null, teams = [], reason = null, oneOff, steps = [], missedSteps = [], recalled }: DecisionContextFields,
    mayBeUndone = false,
  ) {
    const named = (type: string) => [...new Set(steps.flatMap((step) => (step.type === type && step.name) || []))];
    const taken = steps.length > 0 ? named("step") : [];
    const tools = steps.some(({ by }) => by === "agent") ? named("tool") : undefined;
    const called = tools && calledFirst(steps);
    const isUnreviewed = !!this.kind.agent && ranUnreviewed({ steps });
    const unexplained = this.shared.share(
      [actor, teams, oneOff, taken, tools, called, missedSteps, recalled, isUnreviewed, mayBeUndone],
      (): DecisionContext => ({
        actor,
        teams,
        reason: null,
        oneOff: oneOff ?? false,
        trait: undefined,
        steps: taken,
        missedSteps,
        tools,
        called,
        recalled: recalled ?? [],
        ranUnreviewed: isUnreviewed,
        mayBeUndone,
      }),
    );
    if (reason === null) return unexplained;
    const read = this.#reasons.get(reason) ?? {
      reason,
      oneOff: isOneOff(this.kind, reason),
      trait: traitInText(this.kind, reason),
    };
    if (this.#reasons.size < MAX_CACHED_REASONS) this.#reasons.set(reason, read);
    return { ...unexplained, ...read, oneOff: oneOff || read.oneOff };
  }

  forgetReasons() {
    this.#reasons.clear();
  }
}
