import { type Action, type Kind, messageOf, minimizeAction, nest } from "@overrule/core";
import { identical, type Why } from "@overrule/events";
import { capitalized, isPlainOneOff } from "@overrule/language";
import { useEffect, useRef, useState } from "react";
import type { z } from "zod";
import { isNetworkFailure, isOtherPersonSignedIn } from "../delivery/session-check.ts";
import type { TypedReason } from "../delivery/typed-reasons.ts";
import { useCapturing } from "../hooks/use-capturing.ts";
import type { DecisionState } from "../hooks/use-decision.ts";
import { useLessons } from "../hooks/use-lessons.ts";
import { useTypedReason } from "../hooks/use-typed-reason.ts";
import { useRecorder } from "../provider.tsx";
import { Button } from "./button.tsx";
import { isForgotten, LessonList } from "./lessons-used.tsx";
import { Objections } from "./objections.tsx";
import { OverrideForm } from "./override-form.tsx";
import { useStrings } from "./strings.ts";

interface Props<K extends Kind> {
  /** What `useDecision` gave. */
  decision: DecisionState<K>;
  /**
   * Carries the decision out. Give the agent the second argument, which adds `oneOff` to the action where the person
   * said "just this once". If it throws, its message is shown, and only what it told the agent is captured.
   */
  onDecide: (action: z.infer<K["action"]>, answer: z.infer<K["action"]> & { oneOff?: true }) => unknown;
  /** Takes the decision back, in the same way. Without it the card offers no undo. */
  onUndo?: () => unknown;
  /** Gets a new proposal. It is offered once the person has turned off a lesson that this one rested on. */
  onAskAgain?: () => unknown;
  /** The parameters that go with a decision, where not all do: `{ deny: [], escalate: ["team"] }`. */
  parameters?: {
    [Decision in z.infer<K["action"]>["decision"]]?: readonly (keyof z.infer<K["action"]> & string)[];
  };
}

/** The agent's proposal: to accept, to edit, or to override with a reason. */
export function DecisionCard<K extends Kind>(props: Props<K>) {
  // A half-filled form belongs to the proposal that it was opened on.
  return <Card key={props.decision.traceId} {...(props as unknown as Props<Kind>)} />;
}

/** The middleware may store the answer before the page's trace arrives. The reason stays out, as a model reads it. */
const answerOf = (action: Action, why?: Why) =>
  why?.oneOff || isPlainOneOff(why?.reason ?? "") ? { ...action, oneOff: true as const } : action;

function Card({ decision, onDecide, onUndo, onAskAgain, parameters }: Props<Kind>) {
  const { kind, rationale, recalled } = decision;
  // A decision that could not be captured was still carried out, and must not be offered again.
  const [carriedOut, setCarriedOut] = useState<Action>();
  const [proposed, decided] = [decision.proposed, decision.decided ?? carriedOut].map((action) =>
    minimizeAction(kind.spec, action),
  );
  const strings = useStrings();
  const capturing = useCapturing();
  const card = useRef<HTMLElement>(null);
  const recorder = useRecorder();
  const lessons = useLessons(recalled);
  const { restored, keep, discard } = useTypedReason(decision);
  const [typed, setTyped] = useState<TypedReason>();
  const onInput = (change: TypedReason) => setTyped((before) => ({ ...before, ...change }));
  const latest = { ...restored, ...typed };
  useEffect(() => {
    if (typed) keep(latest);
  }, [typed]);
  // What is restored belongs to the case, on which the agent may since have proposed something else.
  const form = !decided && identical(latest.proposed, proposed) && latest.form;
  const isWithdrawn = !decided && lessons.some(isForgotten);
  const [busy, setBusy] = useState(false);
  const [problem, setProblem] = useState<string>();
  const inProgress = useRef<() => void>(undefined);
  // The agent has been answered, so the decision stands even if `onDecide` goes on to wait for a run that fails.
  useEffect(() => {
    if (decision.decided) inProgress.current?.();
    setCarriedOut(undefined);
  }, [decision.decided]);
  // Decided by the host's own buttons, with nothing to explain: a reason typed here has no further use.
  const isSettled = !!decided && !decision.unexplained;
  useEffect(() => {
    if (isSettled) discard();
  }, [isSettled]);
  if (!proposed) return null;

  const words = (action: Action) => strings.action(action, kind.spec);
  const fieldsOf = (action: Action) =>
    kind.spec.parameters.filter(
      ({ name }) => parameters?.[action.decision]?.some((one) => one === name || one === name.split(/[.[]/)[0]) ?? true,
    );
  const { editable } = kind.spec;
  const draft = editable && !(form && !form.checkFirst) && ((decided ?? proposed) as Action)[editable];
  function closeForm() {
    card.current?.focus();
    discard();
    setTyped(undefined);
  }
  async function perform(act: () => unknown, capture?: () => void, action?: Action) {
    // The controls are about to be disabled, and would take the focus with them.
    card.current?.focus();
    setBusy(true);
    setProblem(undefined);
    function finish() {
      inProgress.current = undefined;
      discard();
      setTyped(undefined);
      setCarriedOut(action);
      capture?.();
    }
    try {
      if (await isOtherPersonSignedIn(recorder)) throw new Error(strings.otherDecider);
      if (!decided) inProgress.current = finish;
      await act();
      finish();
    } catch (error) {
      setProblem(isNetworkFailure(error) ? strings.offline : messageOf(error));
    }
    inProgress.current = undefined;
    setBusy(false);
  }
  function decide(flat: Action, why?: Why) {
    const action = nest(kind.spec.parameters, flat) as Action;
    // A parameter that is left out counts as unchanged, so one that the person cleared is given as null.
    const stated: Record<string, unknown> = { ...action };
    const kept = minimizeAction(kind.spec, action) as Action;
    for (const { name } of fieldsOf(action))
      if (action.decision === proposed?.decision && name in proposed && !(name in kept)) stated[name] = null;
    return perform(
      () => onDecide(action, answerOf(stated as Action, why)),
      () => decision.override(stated as Action, why),
      action,
    );
  }
  const button = (label: string, onClick: () => void, primary?: true) => (
    <Button key={label} data-primary={primary} onClick={onClick}>
      {label}
    </Button>
  );
  const opens = (label: string, action: Action, checkFirst?: true) =>
    button(label, () => onInput({ proposed, form: { action, checkFirst } }));

  function controls(proposed: Action) {
    if (decided) return onUndo && <div>{button(strings.undo, () => perform(onUndo, decision.undo))}</div>;
    if (form)
      return (
        <OverrideForm
          kind={kind}
          {...form}
          parameters={fieldsOf(form.action)}
          isEdit={!form.checkFirst && !isWithdrawn && form.action.decision === proposed.decision}
          restored={restored}
          onChange={(values) => onInput({ form: { ...form, values } })}
          onInput={onInput}
          onSubmit={decide}
          onBack={closeForm}
        />
      );
    const actions = kind.spec.decisions.map((decision) => ({ decision }));
    if (isWithdrawn)
      return (
        <div className="ovr-actions">
          {onAskAgain && button(strings.askAgain, () => perform(onAskAgain), true)}
          {actions.map((action) => opens(capitalized(words(action)), action))}
        </div>
      );
    return (
      <div className="ovr-actions">
        {decision.checked
          ? button(strings.acceptAnyway, () => decide(proposed))
          : button(strings.accept, () => decide(proposed), true)}
        {fieldsOf(proposed).length > 0 && opens(strings.edit, proposed)}
        {actions.map(
          (action) => action.decision !== proposed.decision && opens(strings.instead(words(action)), action),
        )}
        {capturing && kind.spec.steps.length > 0 && opens(strings.checkFirst, proposed, true)}
      </div>
    );
  }

  return (
    <section
      ref={card}
      tabIndex={-1}
      className="ovr ovr-card ovr-decision-card"
      aria-label={strings.proposal}
      aria-busy={busy}
    >
      {isWithdrawn ? (
        <p className="ovr-proposal">{strings.proposalWithdrawn}</p>
      ) : (
        <>
          <span className="ovr-eyebrow">{strings.proposes}</span>
          <p className="ovr-proposal">
            <strong>{capitalized(words(proposed))}</strong>
            {rationale && `: ${rationale}`}
          </p>
          {draft && <blockquote className="ovr-draft">{draft}</blockquote>}
        </>
      )}
      <Objections decision={decision} />
      <LessonList used={lessons} />
      <p role="status">{decided && strings.decided(words(decided))}</p>
      <fieldset disabled={busy}>{controls(proposed)}</fieldset>
      {problem && <p role="alert">{problem}</p>}
    </section>
  );
}
