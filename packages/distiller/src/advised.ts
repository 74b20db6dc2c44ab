import {
  blockOnFact,
  type Draft,
  describeReplay,
  guard,
  type History,
  keep,
  NO_CALL,
  PROPOSED_TOOL,
  type Rows,
  toolsOfLesson,
  validateLesson,
  type Wording,
} from "@overrule/core";
import { inWords } from "@overrule/language";
import type { Adviser } from "./adviser.ts";
import { offeredFacts } from "./derived/offered.ts";
import { boundStakes, keepWithinLimits } from "./lessons/bounds.ts";
import type { Candidate, ExistingLessons } from "./lessons/known.ts";

const REASONS_READ = 2000;
const EXAMPLES = 40;

/**
 * Asks a model about one kind. It never sees a fact that the guards block, or a reason that cites a protected trait.
 */
export function advised(adviser: Adviser, history: History) {
  const kind = { ...history.kind, facts: history.kind.facts.filter((field) => !blockOnFact(history.kind, field)) };
  const reasonsOf = (rows: Rows) => [
    ...new Set(
      [...keep(rows, (row) => !history.about(row).trait).subarray(-REASONS_READ)]
        .reverse()
        .flatMap((row) => history.about(row).reason ?? []),
    ),
  ];
  const examples = (rows: Rows, names: readonly string[]) =>
    [...keep(rows, (row) => !history.about(row).trait).subarray(-EXAMPLES)].reverse().map((row) => ({
      facts: history.values(row, names),
      proposed: history.proposed[row] ?? null,
      decided: history.decided(row),
      reason: history.about(row).reason,
    }));

  return {
    readings: () => adviser.read(kind, reasonsOf(keep(history.rows, (row) => history.about(row).reason !== null))),

    async suggestions(existing: ExistingLessons, unexplained: Rows): Promise<Candidate[]> {
      const candidateOf = (suggested: Draft, index = 0) => {
        const draft = structuredClone(suggested);
        keepWithinLimits(history, draft);
        boundStakes(history, draft, existing.replayOf(draft, "").evidence);
        return { id: `suggested ${index}`, draft, replayed: existing.replayOf(draft, "") };
      };
      const check = (suggested: Draft) => {
        const unfit = validateLesson(kind, suggested)?.problem;
        if (unfit) return unfit;
        if (kind.agent && !toolsOfLesson(suggested)) return `Say which tool it is about, with "${PROPOSED_TOOL}".`;
        const { draft, replayed } = candidateOf(suggested);
        const helps = replayed.summary.verdict !== "fail" && replayed.summary.corrections > 0;
        return (
          guard(history.kind, draft)?.message ??
          (helps ? undefined : `Replayed, it ${describeReplay(replayed.summary)}.`)
        );
      };
      const shown = { ...kind, facts: [...kind.facts, ...offeredFacts(history)] };
      const names = shown.facts.map(({ name }) => name);
      const accepted = keep(history.rows, history.isAccepted);
      const drafts = await adviser.suggest(shown, examples(unexplained, names), examples(accepted, names), check);
      return drafts.map(candidateOf);
    },

    wording({ draft, replayed }: Candidate) {
      const check = (wording: Wording) => {
        const decision = draft.action.decision === NO_CALL ? null : draft.action.decision;
        const names = (name: string) => wording.title.toLowerCase().includes(inWords(name).toLowerCase());
        if (decision !== null && !names(decision))
          return `The title must say what the lesson does: "${inWords(decision)}".`;
        const first = wording.title.toLowerCase().trim();
        const opposes =
          /^(do not|don['’]t|never)\b/.test(first) ||
          kind.decisions.some((other) => other !== decision && first.startsWith(`${inWords(other).toLowerCase()} `));
        return decision !== null && opposes
          ? "The title says something else than the lesson does."
          : guard(history.kind, draft, wording)?.message;
      };
      return adviser.word(kind, draft, reasonsOf(replayed.evidence), check);
    },
  };
}
