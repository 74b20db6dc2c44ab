import {
  type Draft,
  describeReplay,
  guard,
  type History,
  instructionLines,
  type Lesson,
  type Replayed,
  sentencesOf,
} from "@overrule/core";

/**
 * The distiller's search, injected for reports. Its results are shown but never stored, so the
 * runtime never evaluates its own proposals.
 */
export type Search = (
  history: History,
  known: readonly Lesson[],
  row: number,
) => Promise<readonly { draft: Draft; replayed: Replayed }[]>;

/** The lesson that a distiller would propose from one correction. */
export async function previewLesson(
  search: Search | undefined,
  history: History,
  known: readonly Lesson[],
  traceId: string,
) {
  const row = history.rowOf(traceId);
  const found = row === undefined ? [] : ((await search?.(history, known, row)) ?? []);
  const best = found.find(
    ({ draft, replayed }) => replayed.evidence.includes(row as number) && !guard(history.kind, draft),
  );
  if (!best) return { lesson: null, replay: null };

  const { trigger, exceptions, action } = best.draft;
  const replay = best.replayed.summary;
  const sentences = sentencesOf(history.kind, best.draft);
  const text = [
    sentences.title,
    ...instructionLines(sentences),
    `Replay ${describeReplay(replay)} (${replay.verdict})`,
  ];
  return { lesson: { id: null, version: null, trigger, exceptions, action, text: text.join("\n") }, replay };
}
