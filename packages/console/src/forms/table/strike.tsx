import type { Lesson } from "@overrule/core";
import { counted, listed } from "@overrule/language";
import { useState } from "react";
import { useChange } from "../../api.tsx";
import { go, href, useAddress } from "../../shell/address.ts";
import { useToast } from "../../shell/toasts.tsx";
import { Button } from "../../ui/button.tsx";
import { Problem } from "../../ui/problem.tsx";
import type { Ticks } from "./ticks.ts";

const NAMED = 5;

/** Turns the ticked rows into the lesson's next version, and opens that for approval. */
export function Strike({ lesson, ticks, isRevision }: { lesson: Lesson; ticks: Ticks; isRevision: boolean }) {
  const strike = useChange("POST /v1/lessons/{id}/versions/{version}/table/strike");
  const { screen } = useAddress();
  const toast = useToast();
  const { values } = ticks;
  // The lesson's state at the first tick. It is updated once a conflict error has told the reviewer of a change.
  const [ifState, setSeen] = useState(lesson.state);
  if (ifState !== lesson.state && (values.length === 0 || strike.error)) setSeen(lesson.state);
  if (values.length === 0) return null;
  const rows = counted(values.length, "row");
  const more = values.length > NAMED ? [`${values.length - NAMED} more`] : [];

  function onSuccess({ id, version, status }: Lesson) {
    ticks.clear();
    toast(`Struck ${rows}.${status === "proposed" ? ` Approve the rest as version ${version}.` : ""}`);
    go(href([screen === "lessons" ? screen : "inbox", id, version]), { replace: true });
  }
  const onStrike = () => strike.mutate({ id: lesson.id, version: lesson.version, values, ifState }, { onSuccess });
  return (
    <div className="ovr-strike">
      <div className="ovr-note ovr-heading" data-tone="accent">
        <p>
          Ticked: {listed([...values.slice(0, NAMED), ...more], "and")}. Strike them or clear them, and then approve.
          {isRevision && " Where a change is struck, the row in force stays."}
        </p>
        <div className="ovr-actions">
          <Button onClick={ticks.clear}>Clear</Button>
          <Button primary disabled={strike.isPending} onClick={onStrike}>
            Strike {rows}
          </Button>
        </div>
      </div>
      <Problem error={strike.error} />
    </div>
  );
}
