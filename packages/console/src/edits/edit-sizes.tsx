import type { Replay } from "@overrule/core";
import { sizeInWords } from "./edit-difference.tsx";

/** A guidance lesson's effect: how much people change the drafts that the agent writes with it, and without. */
export function EditSizes({ edits }: { edits: NonNullable<Replay["edits"]> }) {
  const rows = [
    ["Without it", edits.without],
    ["With it", edits.with],
  ] as const;
  return (
    <section aria-label="Size of edits" className="ovr-edit-sizes">
      <h3>Size of edits</h3>
      <table>
        <thead>
          <tr>
            <th scope="col">Written</th>
            <th scope="col">Drafts</th>
            <th scope="col">Edited</th>
            <th scope="col">Words changed</th>
          </tr>
        </thead>
        <tbody>
          {rows.map(([name, { drafts, edited, meanSize }]) => (
            <tr key={name}>
              <th scope="row">{name}</th>
              <td>{drafts.toLocaleString("en")}</td>
              <td>{drafts > 0 ? edited.toLocaleString("en") : "–"}</td>
              <td>{drafts > 0 ? sizeInWords(meanSize) : "–"}</td>
            </tr>
          ))}
        </tbody>
      </table>
      <p className="ovr-muted">
        {edits.with.drafts > 0
          ? "The mean over matching drafts, typos aside. Drafts from before its approval count as without it, so other changes since then show here too."
          : "Nobody has yet decided on a draft that the agent wrote with this lesson."}
      </p>
    </section>
  );
}
