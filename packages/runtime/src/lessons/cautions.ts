import type { RouteOutput } from "@overrule/client";
import { canMatch, type KindSpec, resolve, sentencesOf, type Version } from "@overrule/core";
import { handlerOf } from "../forms/index.ts";
import { contradictedBy, named, scopesMayOverlap } from "./contradictions.ts";
import { activeIn, type Trial } from "./trial.ts";

type Caution = RouteOutput<"POST /v1/lessons/replay">["cautions"][number];

const asRules = (lesson: Version) => handlerOf(lesson).asRules?.(lesson) ?? [lesson];

/** Whether two lessons give opposite advice on some case, with neither taking precedence. */
function contradict(kind: KindSpec, a: Version, b: Version) {
  const disagree = (...rules: Version[]) =>
    resolve(
      kind,
      rules.map((rule) => ({ ...rule, trigger: [], exceptions: [] })),
    ).advice === null;
  const theirs = asRules(b);
  return (
    scopesMayOverlap(a.scope, b.scope) &&
    asRules(a).some((one) => theirs.some((other) => disagree(one, other) && canMatch(kind, one, other)))
  );
}

/**
 * Problems with a lesson that do not depend on past decisions, so its replay may not reveal them.
 */
export function cautionsOn(trial: Trial, lesson: Version): Caution[] {
  const kind = trial.kind.spec;
  if (!canMatch(kind, lesson)) {
    const cause = canMatch(kind, { trigger: lesson.trigger, exceptions: [] })
      ? "its exceptions take away every case that its conditions allow"
      : "no case can meet all of its conditions";
    return [{ code: "never_matches", lesson: null, message: `This lesson can never match: ${cause}.` }];
  }
  return [...contradictedNotes(trial, lesson), ...contradictedGates(trial, lesson)];
}

function contradictedNotes(trial: Trial, lesson: Version): Caution[] {
  const others = trial.versions.filter(({ status }) => status === "active" || status === "proposed");
  return contradictedBy(trial, lesson, others).map((other) => ({
    code: "contradicts_note",
    lesson: { id: other.id, version: other.version },
    message: `This contradicts the ${other.status} lesson ${named(trial, other)}. The two cannot be active together: drop one, or say in the note’s “when not” where it gives way.`,
  }));
}

function contradictedGates(trial: Trial, lesson: Version): Caution[] {
  const kind = trial.kind.spec;
  return activeIn(trial)
    .filter((other) => other.id !== lesson.id && (other.level === "gate" || lesson.level === "gate"))
    .filter((other) => contradict(kind, lesson, other))
    .map((other) => {
      const theirs = `${other.level === "gate" ? "the gate" : "lesson"} ${other.id} (${sentencesOf(kind, other).title})`;
      const remedy =
        lesson.level === "gate"
          ? `Narrow this one, or have it override ${other.id}.`
          : "Only a gate can override a gate, so narrow this one or edit the gate.";
      return {
        code: "contradicts_gate",
        lesson: { id: other.id, version: other.version },
        message: `This ${lesson.level === "gate" ? "gate" : "lesson"} contradicts ${theirs}. On a case that both match, the agent gets neither, and its proposal is stopped and goes to a person. ${remedy}`,
      };
    });
}
