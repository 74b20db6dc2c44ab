import { type Adapter, describeAdapterSize, describeAdapterStatus } from "@overrule/core";
import { counted } from "@overrule/language";
import { type Columns, formatTime, labelled, table, wrapped } from "../terminal/columns.ts";

type Figures = NonNullable<Adapter["evaluation"]>["lessons"][number];

const total = ({ evaluation }: Adapter, figure: Exclude<keyof Figures, "id">) =>
  evaluation?.lessons.reduce((sum, lesson) => sum + lesson[figure], 0);

export const ADAPTER_COLUMNS: Columns<Adapter> = {
  Adapter: ({ id }) => id.slice(0, 8),
  Lessons: ({ lessons }) => lessons.map(({ id }) => id).join(", "),
  "Base model": ({ baseModel }) => baseModel,
  Status: describeAdapterStatus,
  Obeys: (one) => one.evaluation && `${total(one, "obeyed")} of ${total(one, "cases")}`,
  Spills: (one) => one.evaluation && `${total(one, "spilled")} of ${total(one, "nearMisses")}`,
};

const FIGURES: Columns<Figures> = {
  Lesson: ({ id }) => id,
  Obeys: ({ obeyed, cases }) => `${obeyed} of ${cases}`,
  "Base model alone": ({ obeyedAlone, cases }) => `${obeyedAlone} of ${cases}`,
  "Near misses changed": ({ spilled, nearMisses }) => `${spilled} of ${nearMisses}`,
};

export function describeAdapter(adapter: Adapter) {
  const { id, baseModel, baseRevision, lessons, examples, evaluation, traces, problem } = adapter;
  const about = labelled({
    Adapter: id,
    Status: `${describeAdapterStatus(adapter)}${problem ? `. ${problem}` : ""}`,
    "Base model": baseRevision ? `${baseModel} at ${baseRevision.slice(0, 7)}` : baseModel,
    Lessons: lessons.map((one) => `${one.id}, version ${one.version}: ${one.title}`).join("\n"),
    "Trained on": `${counted(examples.corrections, "correction")}, ${counted(examples.madeUp, "made-up case")} and ${counted(examples.nearMisses, "near miss", "near misses")}`,
    Sources: traces.length > 0 && counted(traces.length, "trace"),
    Size: evaluation && describeAdapterSize(evaluation),
    Changed: [formatTime(adapter.changedAt), adapter.changedBy].filter(Boolean).join(" by "),
  });
  if (!evaluation) return about;
  const notes = evaluation.notes.filter((note) => note !== problem).map((note) => wrapped(note));
  return [about, `On cases that it was not trained on:\n${table(evaluation.lessons, FIGURES)}`, ...notes].join("\n\n");
}
