import { capitalized, describeAction, type Kind, messageOf } from "@overrule/core";
import { type FormEvent, useId, useState } from "react";
import type { z } from "zod";
import type { Decision } from "../hooks/use-decision.ts";
import { LessonsUsed } from "./lessons-used.tsx";

interface Props<K extends Kind> {
  decision: Decision<K>;
  /** Carries the decision out. If it throws, its message is shown and nothing is captured. */
  onDecide: (action: z.infer<K["action"]>) => void | Promise<void>;
}

/** The agent's proposal, to accept or to override with a reason. */
export function DecisionCard<K extends Kind>({ decision, onDecide }: Props<K>) {
  type Action = z.infer<K["action"]>;
  const { kind, proposed, rationale, recalled } = decision;
  const [chosen, setChosen] = useState<string>();
  const [busy, setBusy] = useState(false);
  const [problem, setProblem] = useState<string>();
  const reasonId = useId();
  if (!proposed) return null;

  const words = (name: string) => describeAction(kind.spec, { decision: name });
  async function carryOut(action: Action, capture: () => void) {
    setBusy(true);
    setProblem(undefined);
    try {
      await onDecide(action);
      capture();
    } catch (error) {
      setProblem(messageOf(error));
    }
    setBusy(false);
  }
  function override(event: FormEvent<HTMLFormElement>) {
    event.preventDefault();
    const form = new FormData(event.currentTarget);
    const action = { decision: chosen } as Action;
    void carryOut(action, () =>
      decision.override(action, { reason: String(form.get("reason")), oneOff: form.has("oneOff") }),
    );
  }

  return (
    <section className="ovr ovr-card" aria-label="The agent’s proposal">
      <span className="ovr-eyebrow">The agent proposes</span>
      <p className="ovr-proposal">
        <strong>{capitalized(describeAction(kind.spec, proposed))}</strong>
        {rationale && `: ${rationale}`}
      </p>
      <LessonsUsed lessons={recalled} />
      {chosen === undefined ? (
        <div className="ovr-actions">
          <button
            type="button"
            className="ovr-button"
            data-primary
            disabled={busy}
            onClick={() => carryOut(proposed, decision.accept)}
          >
            Accept
          </button>
          {kind.spec.decisions
            .filter((name) => name !== proposed.decision)
            .map((name) => (
              <button key={name} type="button" className="ovr-button" disabled={busy} onClick={() => setChosen(name)}>
                {capitalized(words(name))} instead
              </button>
            ))}
        </div>
      ) : (
        <form onSubmit={override}>
          <label htmlFor={reasonId}>Why {words(chosen)}? (optional)</label>
          {/* biome-ignore lint/a11y/noAutofocus: the button that had the focus has just been replaced by this form */}
          <input id={reasonId} name="reason" className="ovr-input" autoComplete="off" autoFocus />
          <label className="ovr-check">
            <input type="checkbox" name="oneOff" /> Just this once: do not learn from it
          </label>
          <div className="ovr-actions">
            <button type="submit" className="ovr-button" data-primary disabled={busy}>
              {capitalized(words(chosen))}
            </button>
            <button type="button" className="ovr-button" disabled={busy} onClick={() => setChosen(undefined)}>
              Back
            </button>
          </div>
        </form>
      )}
      {problem && <p role="alert">{problem}</p>}
    </section>
  );
}
