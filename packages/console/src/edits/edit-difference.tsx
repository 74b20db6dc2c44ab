import { editableLabel, isEdited, type KindSpec, type Trace } from "@overrule/core";
import { REWRITTEN } from "@overrule/language";

export const sizeInWords = (size: number) => size.toLocaleString("en", { style: "percent", maximumFractionDigits: 1 });

/** What became of a draft, in a sentence. Undefined where the trace has no text of the person's. */
function summaryOf(label: string, { drafted, edit }: Trace) {
  if (!edit) return undefined;
  if (edit.size === undefined) {
    if (drafted && !isEdited({ drafted, edit })) return `The ${label} was left as drafted.`;
    return `The ${label} was ${drafted ? "changed" : "written"}, with no draft at hand to compare it with.`;
  }
  if (edit.size === 0) return `The ${label} was left as drafted${edit.mark === edit.of ? "" : ", but for typos"}.`;
  if (edit.size >= REWRITTEN) return `The ${label} was rewritten. Neither text is kept.`;
  return `${sizeInWords(edit.size)} of the ${label} was changed${edit.partial ? ". Only part of that is kept" : ""}.`;
}

export function EditSummary({ kind, trace }: { kind: KindSpec; trace: Trace }) {
  const summary = summaryOf(editableLabel(kind), trace);
  return summary && <p className="ovr-muted">{summary}</p>;
}

/** A person's changes to a draft, each in the few words that stood around it. */
export function EditDifference({ kind, trace }: { kind: KindSpec; trace: Trace }) {
  if (!trace.edit) return null;
  return (
    <div className="ovr-edit">
      {trace.edit.changes.map(({ before, removed, added, after }, index) => (
        <p key={index}>
          … {before} {removed && <del>{removed}</del>} {added && <ins>{added}</ins>} {after} …
        </p>
      ))}
      <EditSummary kind={kind} trace={trace} />
    </div>
  );
}
