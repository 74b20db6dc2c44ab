import type { Lesson } from "@overrule/core";
import { linesOf } from "@overrule/core";
import { diffArrays } from "diff";
import { editorOf } from "../forms/index.ts";

/** The words of one side, with those marked that the other lacks. An amount is one word. */
function marked(before: string, after: string, side: "before" | "after") {
  const wordsOf = (text: string) => text.match(/[^\s,]+(?:,\d[^\s,]*)*|[\s,]+/g) ?? [];
  const Mark = side === "before" ? "del" : "ins";
  let at = 0;
  return diffArrays(wordsOf(before), wordsOf(after)).map(({ value, added, removed }) => {
    if (side === "before" ? added : removed) return null;
    at += value.length;
    return added || removed ? <Mark key={at}>{value.join("")}</Mark> : value.join("");
  });
}

/** The lines in which two versions differ, side by side. */
export function Difference({ before, after }: { before: Lesson; after: Lesson }) {
  const { notCompared } = editorOf(after);
  const old: Record<string, string> = linesOf(before);
  const changed = Object.entries(linesOf(after)).filter(([label, text]) => text !== old[label]);
  if (changed.length === 0)
    return (
      <p className="ovr-muted">
        {notCompared ? `Apart from ${notCompared}, it` : "It"} says the same as version {before.version}.
      </p>
    );
  return (
    <table className="ovr-table ovr-difference">
      <thead>
        <tr>
          <th>
            <span className="ovr-unseen">Line</span>
          </th>
          <th>Version {before.version}</th>
          <th>Version {after.version}</th>
        </tr>
      </thead>
      <tbody>
        {changed.map(([label, text]) => (
          <tr key={label}>
            <th scope="row">{label}</th>
            <td>{old[label] ? marked(old[label], text, "before") : <span className="ovr-muted">nothing</span>}</td>
            <td>{text ? marked(old[label] ?? "", text, "after") : <span className="ovr-muted">nothing</span>}</td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}
