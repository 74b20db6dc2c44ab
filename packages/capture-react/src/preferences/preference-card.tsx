import type { Preference } from "@overrule/client";
import { useId, useRef, useState } from "react";
import { Button } from "../components/button.tsx";
import { useRecorder } from "../provider.tsx";
import { HabitForm } from "./habit-form.tsx";
import { useAllStrings } from "./strings.ts";
import { useAttempt } from "./use-attempt.ts";
import type { useMyData } from "./use-my-data.ts";

type Props = { preference: Preference } & Pick<ReturnType<typeof useMyData>, "confirm" | "decline" | "edit">;

export function PreferenceCard({ preference, confirm, decline, edit }: Props) {
  const strings = useAllStrings();
  const kind = useRecorder().kinds.find(({ name }) => name === preference.kind)?.spec;
  const { problem, attempt } = useAttempt();
  const [editing, setEditing] = useState(false);
  const card = useRef<HTMLElement>(null);
  const title = useId();
  const { status, contrast, unfit, habit } = preference;

  // The control that has the focus is about to be replaced.
  function settle() {
    card.current?.focus();
    setEditing(false);
  }
  const change = (work: () => Promise<unknown>) => attempt(() => work().then(settle));

  return (
    <article ref={card} tabIndex={-1} className="ovr-card" data-status={status} aria-labelledby={title}>
      <p role="status" className="ovr-eyebrow">
        {strings.preferenceStatus(status)}
      </p>
      <strong id={title}>{strings.preference(preference)}</strong>
      <p className="ovr-eyebrow">{strings.contrast(contrast)}</p>
      {unfit && <p>{strings.unfit(unfit)}</p>}
      {editing && kind ? (
        <HabitForm
          kind={kind}
          habit={habit}
          onSubmit={(next) => change(() => edit(preference, next))}
          onBack={settle}
        />
      ) : (
        status !== "stopped" && (
          <div className="ovr-actions">
            {status !== "active" && (
              <Button
                data-primary={status === "proposed" || undefined}
                onClick={() => change(() => confirm(preference))}
              >
                {strings.usePreference}
              </Button>
            )}
            {status !== "declined" && (
              <Button onClick={() => change(() => decline(preference))}>
                {status === "active" ? strings.turnOff : strings.noThanks}
              </Button>
            )}
            {kind && <Button onClick={() => setEditing(true)}>{strings.edit}</Button>}
          </div>
        )
      )}
      {problem && <p role="alert">{problem}</p>}
    </article>
  );
}
