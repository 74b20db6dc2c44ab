import { z } from "zod";
import { applies } from "../condition/evaluate.ts";
import { counted } from "../names.ts";
import { type Action, type Facts, sameAction, type Trace } from "../trace/trace.ts";
import { type Audience, inScope, type Version } from "./lesson.ts";
import { follow, resolve } from "./resolve.ts";

/** A trace that a person decided. A proposal that nobody looked at is never one. */
export type Decision = Pick<Trace, "id" | "proposed" | "reason" | "oneOff"> &
  Audience & { facts: Facts; decided: Action };

export const replaySchema = z.object({
  /** Wrong without the lesson, right with it. */
  fixed: z.int(),
  /** Right without the lesson, wrong with it. */
  broken: z.int(),
  /** Right either way. */
  agrees: z.int(),
  /** Wrong either way. */
  missed: z.int(),
  /** All past decisions of the kind, matched or not. */
  decisions: z.int(),
  /** Known people behind the fixed decisions. */
  people: z.int(),
  verdict: z.enum(["pass", "thin", "fail"]),
  /** Why the verdict is what it is, and what else a reviewer should know. */
  notes: z.array(z.string()),
});
export type Replay = z.infer<typeof replaySchema>;

/** Runs a lesson over past decisions, against what the other active lessons, else the proposal, would have done. */
export function replay(lesson: Version, active: readonly Version[], decisions: readonly Decision[]) {
  const others = active.filter(({ id }) => id !== lesson.id);
  const outcomes: Record<"fixed" | "broken" | "agrees" | "missed", Decision[]> = {
    fixed: [],
    broken: [],
    agrees: [],
    missed: [],
  };
  for (const decision of decisions) {
    const reaches = (version: Version) => inScope(version.scope, decision) && applies(version, decision.facts) === true;
    if (!reaches(lesson)) continue;
    const isRight = (lessons: Version[]) => {
      const action = follow(resolve(lessons).advice, decision.proposed, decision.facts);
      return action !== null && sameAction(action, decision.decided);
    };
    const applying = others.filter(reaches);
    const [before, after] = [isRight(applying), isRight([...applying, lesson])];
    outcomes[after ? (before ? "agrees" : "fixed") : before ? "broken" : "missed"].push(decision);
  }

  const evidence = outcomes.fixed.filter((decision) => !decision.oneOff);
  const summary: Replay = {
    fixed: outcomes.fixed.length,
    broken: outcomes.broken.length,
    agrees: outcomes.agrees.length,
    missed: outcomes.missed.length,
    decisions: decisions.length,
    people: new Set(evidence.flatMap(({ actor }) => actor ?? [])).size,
    ...judge(evidence.length, outcomes.broken.length),
  };
  return { summary, evidence, outcomes };
}

/** Three standard errors of a sign test: nine corrections with nothing against them. */
const PASSING_MARGIN = 3;

function judge(evidence: number, broken: number): Pick<Replay, "verdict" | "notes"> {
  if (evidence <= broken) return { verdict: "fail", notes: ["It does not fix more past decisions than it breaks."] };
  if ((evidence - broken) / Math.sqrt(evidence + broken) >= PASSING_MARGIN) return { verdict: "pass", notes: [] };
  return { verdict: "thin", notes: [`It rests on ${counted(evidence, "correction")}: too few to rule out chance.`] };
}

export const describeReplay = ({ fixed, agrees, broken, decisions }: Replay) =>
  `fixes ${fixed}, agrees with ${agrees}, breaks ${broken} of ${counted(decisions, "past decision")}`;
