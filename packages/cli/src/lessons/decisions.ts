import {
  type Action,
  computeField,
  conditionsOf,
  derivedAmong,
  describeAction,
  describeCallOutcome,
  displayStored,
  type KindSpec,
  labelOf,
  type Reach,
  situationOf,
  type Trace,
} from "@overrule/core";
import { type Columns, table } from "../terminal/columns.ts";

const SHOWN = 5;
const FACTS_SHOWN = 4;

const INSTRUCTIONS: Columns<Trace> = {
  Who: ({ actorName, actor }) => actorName ?? actor,
  Said: ({ instruction }) => `${instruction?.text}${instruction?.taught ? " (taught on purpose)" : ""}`,
  About: ({ instruction }) => instruction?.request,
};

/** The newest of `total` past decisions, under a heading. The facts that `lesson` reads come first. */
export function describeDecisions(
  heading: string,
  { kind, traces, total, lesson }: { kind: KindSpec; traces: Trace[]; total: number; lesson: Reach | null },
) {
  if (traces.length === 0) return "";
  const read = new Set(lesson ? conditionsOf(lesson).map(({ fact }) => fact) : []);
  const derived = derivedAmong(kind, read);
  const fields = [...derived, ...kind.facts]
    .toSorted((a, b) => Number(read.has(b.name)) - Number(read.has(a.name)))
    .slice(0, Math.max(FACTS_SHOWN, read.size));
  const inWords = (action: Action | null) => (action ? describeAction(kind, action) : "nothing");
  const shown = traces.slice(0, SHOWN);
  const title = `${heading}${total > shown.length ? ` (the newest ${shown.length} of ${total})` : ""}`;
  if (shown.every(({ instruction }) => instruction)) return `${title}\n${table(shown, INSTRUCTIONS)}`;
  const rows = table(shown, {
    Facts: (trace) =>
      fields
        .map((field) => {
          const value = computeField(field, situationOf(trace));
          return `${labelOf(field)} ${value === undefined ? "missing" : displayStored(kind, field, value)}`;
        })
        .join(", "),
    "Agent → person": (trace) =>
      `${kind.agent ? describeCallOutcome(kind, trace).slice(0, -1) : `${inWords(trace.proposed)} → ${inWords(trace.decided)}`}${trace.oneOff ? ", just this once" : ""}`,
    Edits: ({ edit }) => edit?.changes.map(({ removed, added }) => `"${removed}" → "${added}"`).join(", "),
    "Who and why": ({ actorName, actor, reason }) => [actorName ?? actor, reason].filter(Boolean).join(": "),
  });
  return `${title}\n${rows}`;
}
