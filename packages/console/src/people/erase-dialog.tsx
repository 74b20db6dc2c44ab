import type { Who } from "@overrule/client";
import { counted, listed } from "@overrule/language";
import { useState } from "react";
import { useChange } from "../api.tsx";
import { Button } from "../ui/button.tsx";
import { Confirm } from "../ui/confirm.tsx";
import { Dialog } from "../ui/dialog.tsx";

export function EraseDialog({ part, id, traces, onClose }: Who & { traces: number; onClose: () => void }) {
  const [typed, setTyped] = useState("");
  const erase = useChange("POST /v1/people/erase");
  const done = erase.data;
  if (done) {
    return (
      <Dialog title="Erased" onClose={onClose}>
        <p>
          Deleted {counted(done.traces, "trace")}
          {done.lessons > 0 && ` and ${counted(done.lessons, "lesson")} for them alone`}.
        </p>
        {done.suspended.length > 0 && (
          <p className="ovr-note">Suspended, since they rested on what was erased: {listed(done.suspended, "and")}.</p>
        )}
        {done.heldInOtherPart && (
          <p className="ovr-note">
            The {part === "actor" ? "subject" : "actor"} with this id is still held. If that is the same person, erase
            them too.
          </p>
        )}
        <footer>
          <Button primary data-autofocus onClick={onClose}>
            Close
          </Button>
        </footer>
      </Dialog>
    );
  }
  return (
    <Confirm
      title={`Erase this ${part}`}
      verb={erase.isPending ? "Erasing…" : "Erase"}
      ready={typed.trim() === id.trim()}
      change={erase}
      onConfirm={() => erase.mutate({ part, id })}
      onClose={onClose}
    >
      <p>
        This deletes {counted(traces, "trace")} and their words in lessons
        {part === "actor" && ", with their keys and the lessons that are for them alone"}. A lesson that is left without
        evidence is suspended. <strong>It cannot be undone.</strong>
      </p>
      <label className="ovr-typed">
        <span>
          To confirm, type <bdi>{id}</bdi>
        </span>
        <input
          className="ovr-input"
          data-autofocus
          autoComplete="off"
          autoCapitalize="none"
          spellCheck={false}
          value={typed}
          onChange={(event) => setTyped(event.target.value)}
        />
      </label>
    </Confirm>
  );
}
