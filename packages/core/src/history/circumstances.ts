import { ranUnreviewed } from "../agent/calls.ts";
import { traitInText } from "../guards/traits.ts";
import type { KindSpec } from "../kind/spec.ts";
import type { Audience } from "../lesson/lesson.ts";
import { isOneOff } from "../reasons/one-off.ts";
import { calledFirst } from "../trace/situation.ts";
import type { Trace, VersionRef } from "../trace/trace.ts";
import type { SharedValues } from "./shared-values.ts";

export type Told = Partial<Pick<Trace, "reason" | "oneOff" | "missedSteps" | "steps" | "recalled"> & Audience>;

/** All of a decision but its facts and actions. Many decisions share one. */
export interface Circumstances extends Audience {
  reason: string | null;
  /** By its switch or by its reason's wording. A history leaves such a decision out. */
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

/** Reasons are either stock phrases, of which there are few, or written once. */
const REASONS_SHARED = 10_000;

export class CircumstancesReader {
  readonly #reasons = new Map<string, Pick<Circumstances, "reason" | "oneOff" | "trait">>();

  constructor(
    private readonly kind: KindSpec,
    private readonly shared: SharedValues,
  ) {}

  read(
    { actor = null, teams = [], reason = null, oneOff, steps = [], missedSteps = [], recalled }: Told,
    mayBeUndone = false,
  ) {
    const named = (type: string) => [...new Set(steps.flatMap((step) => (step.type === type && step.name) || []))];
    const taken = steps.length > 0 ? named("step") : [];
    const tools = steps.some(({ by }) => by === "agent") ? named("tool") : undefined;
    const called = tools && calledFirst(steps);
    const isUnreviewed = !!this.kind.agent && ranUnreviewed({ steps });
    const unexplained = this.shared.share(
      [actor, teams, oneOff, taken, tools, called, missedSteps, recalled, isUnreviewed, mayBeUndone],
      (): Circumstances => ({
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
    if (this.#reasons.size < REASONS_SHARED) this.#reasons.set(reason, read);
    return { ...unexplained, ...read, oneOff: oneOff || read.oneOff };
  }

  forgetReasons() {
    this.#reasons.clear();
  }
}
