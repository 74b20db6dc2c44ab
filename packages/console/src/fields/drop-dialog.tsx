import type { CataloguedField } from "@overrule/core";
import { counted } from "@overrule/language";
import { useState } from "react";
import { useChange, useRoute } from "../api.tsx";
import { useToast } from "../shell/toasts.tsx";
import { Confirm } from "../ui/confirm.tsx";

export function DropDialog({
  agent,
  field: { part, name, lessons },
  label,
  onClose,
}: {
  agent: string;
  field: CataloguedField;
  label: string;
  onClose: () => void;
}) {
  const toast = useToast();
  const [isSure, setSure] = useState(false);
  const drop = useChange("POST /v1/fields/drop");
  const versions = useRoute("GET /v1/lessons", { kind: agent }, { every: false, enabled: lessons.length > 0 }).data
    ?.lessons;
  const versionOf = (id: string) =>
    ["active", "proposed"].flatMap(
      (status) => versions?.find((one) => one.id === id && one.status === status) ?? [],
    )[0];
  function onSuccess() {
    toast(`Dropped “${label}”, and deleted its stored values.`);
    onClose();
  }
  return (
    <Confirm
      title={`Drop “${label}”`}
      verb={drop.isPending ? "Dropping…" : "Drop the field"}
      ready={isSure}
      change={drop}
      onClose={onClose}
      onConfirm={() => drop.mutate({ kind: agent, part, name }, { onSuccess })}
    >
      <p>This deletes its values from every stored call of “{agent}”, and it is never stored again.</p>
      {lessons.length === 0 ? (
        <p className="ovr-muted">No active or proposed lesson reads it.</p>
      ) : (
        <div className="ovr-note">
          <p>
            <strong>{counted(lessons.length, "lesson reads", "lessons read")} it.</strong> Without it a lesson no longer
            reaches the agent, and a gate stops every call that it might apply to, until you edit or withdraw it.
          </p>
          <ul className="ovr-readers">
            {lessons.map((id) => (
              <li key={id}>
                <strong>{id}</strong> {versionOf(id)?.sentences.title}
                {versionOf(id)?.level === "gate" && " (gate)"}
              </li>
            ))}
          </ul>
        </div>
      )}
      <label className="ovr-check">
        <input type="checkbox" data-autofocus checked={isSure} onChange={(event) => setSure(event.target.checked)} />I
        understand that this cannot be undone
      </label>
    </Confirm>
  );
}
