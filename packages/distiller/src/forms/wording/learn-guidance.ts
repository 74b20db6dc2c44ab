import { type Draft, draftSchema, guard, type History, keep, type Lesson } from "@overrule/core";
import { ANY_DATE } from "@overrule/language";
import type { Adviser, Fragment } from "../../adviser.ts";
import { type Edits, editsIn, learnPhrases } from "./learn-phrases.ts";
import { rowsOf, strongest } from "./recurring.ts";

const MAX_FRAGMENTS = 30;
/** Duplicate prose cannot be detected, so after one proposal a model is asked again only after this many new edits. */
const NEW_EDITS = 20;

const lessonWith = (guidance: Draft["guidance"]) =>
  draftSchema.parse({ trigger: [], action: { decision: null }, guidance });

/** All that a model is shown of the edits: phrases that are common, and that the guards would let into a lesson. */
function fragmentsOf(history: History, { alterations, recurring }: Edits) {
  const fragments: Fragment[] = [];
  for (const side of ["removed", "added"] as const) {
    const ofSide = recurring.filter((one) => one.side === side && one.phrase !== ANY_DATE);
    const left = new Set(alterations);
    for (let round = 0; round < MAX_FRAGMENTS / 2; round++) {
      const best = strongest(ofSide, left);
      if (!best) break;
      for (const alteration of best.found) left.delete(alteration);
      const isBarred = guard(history.kind, { ...lessonWith(undefined), guidance: { use: best.phrase } });
      if (!isBarred) fragments.push({ was: side, phrase: best.phrase, edits: rowsOf(best.found).size });
    }
  }
  return fragments;
}

async function learnProse(adviser: Adviser, history: History, known: readonly Lesson[], edits: Edits) {
  const earlier = known.filter(({ guidance }) => guidance?.prose);
  const since = Math.max(...earlier.map(({ proposedAt }) => Date.parse(proposedAt)));
  const newer = keep(edits.drafts, (row) => history.timeOf(row) > since && history.treatments.get(row)?.size !== 0);
  if (earlier.length > 0 && (newer.length < NEW_EDITS || earlier.some(({ status }) => status === "proposed")))
    return [];
  const written = earlier.flatMap(({ guidance }) => guidance?.prose ?? []);
  const check = (prose: string) =>
    written.includes(prose) ? "That is known already." : guard(history.kind, lessonWith({ prose }))?.message;
  return (await adviser.guide(history.kind, fragmentsOf(history, edits), written, check)).map((prose) =>
    lessonWith({ prose }),
  );
}

/** The lessons that a kind's edited drafts give: on phrases, and with a model also in prose. */
export async function learnGuidance(history: History, lessons: readonly Lesson[], adviser?: Adviser): Promise<Draft[]> {
  const known = lessons.filter(({ guidance }) => guidance);
  const edits = editsIn(history);
  const phrases = learnPhrases(history, known, edits).map(({ draft }) => draft);
  // Prose has no trigger, so it would apply edits that depend on a protected fact to everyone.
  const isClean = phrases.every((draft) => !guard(history.kind, { ...draft, guidance: undefined }));
  return [...phrases, ...(adviser && isClean ? await learnProse(adviser, history, known, edits) : [])];
}
