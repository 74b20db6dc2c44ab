import {
  createHistory,
  describeReplay,
  diagnose,
  instructionLines,
  type KindSpec,
  minimize,
  type Past,
  sentencesOf,
  withoutTexts,
} from "@overrule/core";
import { passes } from "./forms/index.ts";
import { learn } from "./learn.ts";

/**
 * The lessons that some decisions give, with no database and no model. Nothing is stored and nobody can approve
 * them, so they are proposals only.
 */
export async function proposeLessons({ spec }: { spec: KindSpec }, traces: Iterable<Past> | AsyncIterable<Past>) {
  const history = createHistory(spec);
  const kept = (trace: Past) => (spec.editable === undefined ? trace : withoutTexts(spec.editable, trace));
  const put = (trace: Past) => history.put({ ...kept(trace), facts: trace.facts && minimize(spec.facts, trace.facts) });
  if (Symbol.iterator in traces) for (const trace of traces) put(trace);
  else for await (const trace of traces) put(trace);

  const candidates = [
    ...learn(history, []).candidates,
    ...passes.flatMap((pass) => pass.learnOffline?.(history) ?? []),
  ];
  const ids = new Map(candidates.map(({ id }, index) => [id, `L${index + 1}`]));
  return candidates.map(({ id, draft, replayed: { summary } }) => {
    const sentences = { ...sentencesOf(spec, draft), ...diagnose(spec, draft, summary) };
    return {
      ...draft,
      id: ids.get(id) as string,
      overrides: draft.overrides.flatMap((other) => ids.get(other) ?? []),
      status: "proposal-only" as const,
      sentences,
      text: [
        sentences.title,
        ...instructionLines(sentences),
        `Replay ${describeReplay(summary)} (${summary.verdict})`,
      ].join("\n"),
      replay: summary,
    };
  });
}
