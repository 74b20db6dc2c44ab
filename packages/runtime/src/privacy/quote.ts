// Text is stored as redacted by the release that received it. Wherever it is quoted in a lesson or handed to a model,
// it is redacted again, so that today's rules hold for it too. For text stored today, that changes nothing.
import { setImmediate } from "node:timers/promises";
import type { Action, Draft, KindSpec, Trace, Wording } from "@overrule/core";
import { redact } from "@overrule/language/redact";
import { redactEdit } from "../edits/redact-edit.ts";
import { redactInstruction } from "../instructions/redact.ts";
import { termsOfCase, termsOfLesson } from "./kept-terms.ts";
import { createScrubber } from "./scrub.ts";

const YIELD_INTERVAL_MS = 20;

export function quotableReason(
  kind: KindSpec,
  { reason, facts, proposed, decided }: Pick<Trace, "reason" | "facts" | "proposed" | "decided">,
) {
  return reason && redact(reason, [], () => termsOfCase(kind, facts, proposed, decided));
}

export function quotableWording(kind: KindSpec, lesson: Draft, { title, symptom, rootCause }: Wording): Wording {
  const clean = (text: string) => redact(text, [], () => termsOfLesson(kind, lesson));
  return { title: clean(title), symptom: clean(symptom), rootCause: clean(rootCause) };
}

/**
 * Redacts traces for a distiller, which may pass them to a model. Yields to the event loop during a
 * long page.
 */
export async function quotableTraces(traces: readonly Trace[], specAt: (name: string, version: number) => KindSpec) {
  const quotable: Trace[] = [];
  let turnStart = performance.now();
  for (const trace of traces) {
    quotable.push(quotableTrace(specAt(trace.kind, trace.kindVersion), trace));
    if (performance.now() - turnStart < YIELD_INTERVAL_MS) continue;
    await setImmediate();
    turnStart = performance.now();
  }
  return quotable;
}

function quotableTrace(kind: KindSpec, trace: Trace): Trace {
  const { facts, proposed, decided, reason, rationale, edit, instruction } = trace;
  const scrub = createScrubber(kind, [], [facts, proposed, decided]);
  const [textFacts, textParameters] = [kind.facts, kind.parameters].map((all) =>
    all.filter(({ type }) => type === "text"),
  );
  const action = (given: Action | null) => given && scrub.fields(textParameters ?? [], given);
  return {
    ...trace,
    facts: facts && scrub.fields(textFacts ?? [], facts),
    proposed: action(proposed),
    decided: action(decided),
    instruction: instruction && redactInstruction(instruction, scrub.text),
    reason: reason && scrub.text(reason),
    rationale: rationale && scrub.text(rationale),
    edit: edit && redactEdit(edit, scrub.text),
  };
}
