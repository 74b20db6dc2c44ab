import { type Attempt, MAX_ATTEMPTS, MAX_STEPS, type Step, type Trace } from "./trace.ts";

const CASE_FIELDS = [
  "caseId",
  "subject",
  "facts",
  "proposed",
  "drafted",
  "rationale",
  "recalled",
  "holdout",
  "checked",
] as const;
const DECISION_FIELDS = ["decided", "edit", "actor", "teams", "reason", "oneOff", "missedSteps", "decidedAt"] as const;

/** What is known of a trace so far. `fromServer` names the fields that the host's server vouched for. */
export type Half = Omit<
  Trace,
  "id" | "kind" | "kindVersion" | "actorName" | "receivedAt" | "notEvidence" | "correctedInChat"
> & {
  fromServer: string[];
};

export const vouchedFields = (half: Half) => CASE_FIELDS.filter((field) => half[field] !== null);

/**
 * Adds a half to what is stored. The server's word on the case wins over the browser's, a higher revision replaces
 * the decision, and anything else sent again changes nothing.
 */
export function joinHalves<Stored extends Half>(stored: Stored, incoming: Half): Stored {
  if (stored.instruction || incoming.instruction) return joinInstruction(stored, incoming);
  const joined = { ...stored };
  const take = (field: keyof Half) => Object.assign(joined, { [field]: incoming[field] });

  for (const field of CASE_FIELDS) {
    const outranks = incoming.fromServer.includes(field) && !stored.fromServer.includes(field);
    if (incoming[field] !== null && (stored[field] === null || outranks)) take(field);
  }
  joined.fromServer = CASE_FIELDS.filter((field) => [stored, incoming].some((half) => half.fromServer.includes(field)));

  const newer = incoming.revision > stored.revision;
  if (newer) {
    take("revision");
    if (incoming.decided || isUndone(incoming)) DECISION_FIELDS.forEach(take);
    else Object.assign(joined, explained(stored, incoming));
  } else if (incoming.decided && !stored.decided && !isUndone(stored)) {
    DECISION_FIELDS.forEach(take);
    // The reason was given later, but arrived before its decision.
    Object.assign(joined, explained(incoming, stored));
  }

  // A half without the draft or the case has only the text's mark, and the other may have the comparison.
  if (joined.edit && !joined.edit.of && stored.actor === incoming.actor)
    joined.edit =
      [stored.edit, incoming.edit].find((edit) => edit?.of && edit.mark === joined.edit?.mark) ?? joined.edit;

  if (marksDecisionOf(stored, incoming) || marksDecisionOf(incoming, stored)) joined.oneOff = true;

  // Export and erasure find a trace by its actor, so one that is undone keeps an actor, and holds nobody else's steps.
  if (!joined.decided) joined.actor ??= stored.actor ?? incoming.actor;
  const stepsOf = ({ actor, steps }: Half) =>
    actor === null || actor === joined.actor ? steps : steps.filter(({ by }) => by !== "person");

  const addsSteps = incoming.revision !== stored.revision || !(stored.decided && incoming.decided);
  const [earlier, later] = newer ? [stored, incoming] : [incoming, stored];
  if (addsSteps) joined.steps = mergeSteps(stepsOf(earlier), stepsOf(later));
  joined.steps = joined.steps.map((step) => withAttempts(step, stored, incoming));
  return joined;
}

/** A step with the attempts of both halves, whatever their revisions. An attempt is sent again if its run fails. */
function withAttempts(step: Step, ...halves: Half[]): Step {
  if (step.type !== "proposal") return step;
  const all = new Map<string, Attempt>();
  for (const { steps } of halves)
    for (const attempt of steps.find(({ id }) => id === step.id)?.attempts ?? []) {
      const key = `${attempt.at} ${attempt.run}`;
      all.set(key, { ...attempt, ...all.get(key) });
    }
  const attempts = [...all.values()].sort((a, b) => a.at - b.at).slice(-MAX_ATTEMPTS);
  return attempts.length > 0 ? { ...step, attempts } : step;
}

/** An instruction's words never change. Its author's later half can only add what the agent did before and after. */
function joinInstruction<Stored extends Half>(stored: Stored, incoming: Half): Stored {
  const [known, given] = [stored.instruction, incoming.instruction];
  if (!known || !given || stored.actor !== incoming.actor) return { ...stored };
  return {
    ...stored,
    instruction: { ...known, about: known.about ?? given.about, next: known.next ?? given.next },
    steps: mergeSteps(stored.steps, incoming.steps),
  };
}

/** A reloaded page does not know the earlier reason or one-off mark, so an absent value keeps the earlier one. */
export const explained = (earlier: Half, later: Half) => ({
  reason: later.reason ?? earlier.reason,
  oneOff: later.oneOff || earlier.oneOff,
});

const lastAnswer = (half: Half) => half.steps.findLast((step) => step.type === "decision" || step.type === "undo");
const isUndone = (half: Half) => lastAnswer(half)?.type === "undo";

/**
 * Whether one half says "just this once" of the decision in the other. The page and the server may each know only part
 * of one answer, and a server may send the mark by itself, with no revision. It holds whichever half comes first.
 */
function marksDecisionOf(marked: Half, other: Half) {
  if (!marked.oneOff || !other.decided) return false;
  if (marked.decided && marked.decided.decision !== other.decided.decision) return false;
  if (marked.revision === other.revision) return true;
  const isSameAnswer = lastAnswer(marked) !== undefined && lastAnswer(marked)?.id === lastAnswer(other)?.id;
  return marked.revision === 0 && (!marked.decided || isSameAnswer);
}

/** The later list keeps its order; a step that only the earlier one has goes after the step that preceded it there. */
function mergeSteps(earlier: readonly Step[], later: readonly Step[]): Step[] {
  const merged = [...later];
  let after = -1;
  for (const step of earlier) {
    const known = merged.findIndex(({ id }) => id === step.id);
    if (known === -1) merged.splice(++after, 0, step);
    else {
      if (merged[known]?.status === "called") merged[known] = step;
      after = Math.max(after, known);
    }
  }
  return merged.slice(-MAX_STEPS);
}
