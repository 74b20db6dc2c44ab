import { whyFormHasNoAdapter } from "@overrule/core";
import { useState } from "react";
import { useChange, useRoute } from "../api.tsx";
import { useToast } from "../shell/toasts.tsx";
import { Confirm } from "../ui/confirm.tsx";

/** A new adapter takes the base model and the prompt of its kind's latest one, which a developer set. */
export function TrainDialog({ onClose }: { onClose: () => void }) {
  const [train, toast] = [useChange("POST /v1/adapters"), useToast()];
  const kinds = useRoute("GET /v1/kinds", {}).data?.kinds;
  const active = useRoute("GET /v1/lessons", { status: "active" }, { every: false }).data?.lessons;
  const adapters = useRoute("GET /v1/adapters", {}).data?.adapters;
  const [chosen, setChosen] = useState<string[]>([]);
  const [typed, setTyped] = useState<string>();

  const offered = (active ?? []).filter((lesson) =>
    kinds?.some(({ spec }) => spec.name === lesson.kind && !whyFormHasNoAdapter(spec, lesson)),
  );
  const kind = offered.find(({ id }) => chosen.includes(id))?.kind;
  const latest = adapters?.find((adapter) => adapter.kind === kind);
  const baseModel = typed ?? latest?.baseModel ?? "";
  function onSuccess() {
    toast("Queued the adapter for training.");
    onClose();
  }
  return (
    <Confirm
      title="Train an adapter"
      verb="Queue it"
      ready={chosen.length > 0 && baseModel.trim() !== ""}
      change={train}
      onClose={onClose}
      onConfirm={() =>
        train.mutate({ lessons: chosen, baseModel: baseModel.trim(), prompt: latest?.prompt }, { onSuccess })
      }
    >
      <fieldset className="ovr-grounds ovr-adapter-lessons">
        <legend>Lessons, all of one kind</legend>
        {offered.map((lesson) => (
          <label key={lesson.id} className="ovr-check">
            <input
              type="checkbox"
              checked={chosen.includes(lesson.id)}
              disabled={kind !== undefined && kind !== lesson.kind}
              onChange={({ target }) =>
                setChosen(target.checked ? [...chosen, lesson.id] : chosen.filter((id) => id !== lesson.id))
              }
            />
            {lesson.id}: {lesson.sentences.title}
          </label>
        ))}
        {active && kinds && offered.length === 0 && (
          <p className="ovr-muted">No active lesson can have an adapter. It takes a rule that gives a decision.</p>
        )}
      </fieldset>
      <label className="ovr-adapter-model">
        Base model, as named on Hugging Face
        <input
          className="ovr-input"
          placeholder="Qwen/Qwen2.5-1.5B-Instruct"
          spellCheck={false}
          value={baseModel}
          onChange={(event) => setTyped(event.target.value)}
        />
      </label>
      {kind && (
        <p className="ovr-hint">
          {latest
            ? `It is trained on the same prompt as adapter ${latest.id.slice(0, 8)}.`
            : "It is trained on a general prompt. To use your agent’s own, a developer runs “overrule adapters train --prompt”."}
        </p>
      )}
    </Confirm>
  );
}
