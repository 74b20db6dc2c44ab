import type { RouteOutput } from "@overrule/client";
import type { KindSpec, Lesson } from "@overrule/core";
import { capitalized } from "@overrule/language";
import { useState } from "react";
import { useRoute } from "../../api.tsx";
import { DecisionList } from "../../lessons/decision-list.tsx";
import { Badge } from "../../ui/badge.tsx";
import { Button } from "../../ui/button.tsx";
import { Dialog } from "../../ui/dialog.tsx";
import { Loaded } from "../../ui/loaded.tsx";
import type { Ticks } from "./ticks.ts";

type Row = RouteOutput<"GET /v1/lessons/{id}/versions/{version}/table/rows">["rows"][number];

const TONES = { added: "good", changed: "accent", removed: "bad", thin: "warn", fail: "bad" } as const;

interface Props {
  row: Row;
  lesson: Lesson;
  kind: KindSpec;
}

export function RowLine({ row, lesson, kind, isRevision, ticks }: Props & { isRevision: boolean; ticks?: Ticks }) {
  const { value, decision, was, change, evidence, replay } = row;
  const [isOpen, open] = useState(false);
  const isTicked = ticks?.values.includes(value) ?? false;
  return (
    <tr data-ticked={isTicked || undefined}>
      {ticks && (
        <td>
          <input
            type="checkbox"
            aria-label={`Strike ${value}`}
            checked={isTicked}
            onChange={() => ticks.toggle(value)}
          />
        </td>
      )}
      <th scope="row">
        <button type="button" className="ovr-link" aria-haspopup="dialog" onClick={() => open(true)}>
          {value}
        </button>
      </th>
      <td>
        {change && was && (
          <>
            <del>{was}</del>{" "}
          </>
        )}
        {decision} {isRevision && change && <Badge tone={TONES[change]}>{capitalized(change)}</Badge>}{" "}
        {decision && replay.verdict !== "pass" && (
          <Badge tone={TONES[replay.verdict]}>{replay.verdict === "thin" ? "Thin" : "Fails"}</Badge>
        )}
        {isOpen && <RowDecisions {...{ row, lesson, kind }} onClose={() => open(false)} />}
      </td>
      <td data-number>{evidence.toLocaleString("en")}</td>
      {(["fixed", "agrees", "broken"] as const).map((figure) => (
        <td key={figure} data-number data-wide>
          {replay[figure].toLocaleString("en")}
        </td>
      ))}
      <td className="ovr-muted" data-wide>
        {replay.notes.join(" ")}
      </td>
    </tr>
  );
}

/** The newest decisions for a row's value. */
function RowDecisions({
  row: { value, replay },
  lesson: { id, version },
  kind,
  onClose,
}: Props & { onClose: () => void }) {
  const query = useRoute(
    "GET /v1/lessons/{id}/versions/{version}/table/decisions",
    { id, version, value },
    { every: false },
  );
  return (
    <Dialog title={`Decisions for ${value}`} onClose={onClose}>
      <p>
        The row fixes {replay.fixed}, agrees with {replay.agrees} and breaks {replay.broken}. {replay.notes.join(" ")}
      </p>
      <Loaded query={query}>
        {({ traces, total }) => (
          <>
            {total > traces.length && (
              <p className="ovr-muted">
                The newest {traces.length} of {total.toLocaleString("en")}.
              </p>
            )}
            <DecisionList kind={kind} traces={traces} />
          </>
        )}
      </Loaded>
      <footer>
        <Button onClick={onClose}>Close</Button>
      </footer>
    </Dialog>
  );
}
