import { messageOf } from "@overrule/core";
import type { Why } from "@overrule/events";
import { type MouseEvent, useId, useRef, useState } from "react";
import { Button } from "../components/button.tsx";
import { isForgotten, LessonList } from "../components/lessons-used.tsx";
import { Objections } from "../components/objections.tsx";
import { isNetworkFailure } from "../delivery/session-check.ts";
import { useLessons } from "../hooks/use-lessons.ts";
import { useTypedReason } from "../hooks/use-typed-reason.ts";
import type { CallDecision } from "./answers.ts";
import { ApprovalForm, otherTools, schemaOf, swapTo } from "./approval-form.tsx";
import { type Approval, OTHER_PERSON } from "./approval-store.ts";
import { CallArguments } from "./call-arguments.tsx";
import { useApprovalStrings } from "./strings.ts";
import type { Call } from "./waiting-calls.ts";

interface Props {
  approval: Approval;
  /** The page can carry a call out, which a stopped one needs. */
  canRun: boolean;
  /** Called just before the card is removed, with a message for screen readers. */
  onDone(message: string): void;
}

/** The form that holds a decision as it was given. A plain approval has none. */
function formOf(decision: CallDecision, proposed: Call) {
  if (decision.outcome === "accepted" && !decision.reason && !decision.oneOff) return undefined;
  const start = decision.outcome === "edited" ? decision.call : decision.outcome === "accepted" ? proposed : null;
  return { start, restored: decision };
}

/** One call: what the agent wants, the lessons that bear on it, and the person's choices. */
export function ApprovalCard({ approval, canRun, onDone }: Props) {
  const { id, call, state, status, decision, error, check, canEdit, canSwap } = approval;
  const strings = useApprovalStrings();
  const titleId = useId();
  const card = useRef<HTMLElement>(null);
  const lessons = useLessons(approval.lessons);
  const { restored, keep, discard } = useTypedReason({ kind: { name: "" }, caseId: id });
  const [form, setForm] = useState<{ start: Call | null; restored?: Why }>();
  const tool = strings.tool(call.name);
  const canDecide = state === "waiting" || canRun;
  const advised = lessons.some(isForgotten) ? undefined : approval.advised;
  const isSwapAdvised = advised && advised.name !== call.name;
  const [firstOther] = otherTools(approval);

  /** The control that has the focus is about to be replaced or disabled, and would take the focus with it. */
  const keepFocus = () => card.current?.focus();

  async function decide(given: CallDecision) {
    keepFocus();
    if (!(await approval.decide(given))) return;
    discard();
    onDone(strings.outcome(given.outcome, tool));
  }

  function followAdvice() {
    // Another tool may need arguments that the lessons do not give.
    if (isSwapAdvised) setForm({ start: advised });
    else void decide(advised ? { outcome: "edited", call: advised } : { outcome: "rejected" });
  }

  const button = (label: string, onClick: () => unknown, primary = false) => (
    <Button
      data-primary={primary || undefined}
      // The second click of a double click would land on the next card, once this one has gone.
      onClick={({ detail }: MouseEvent) => detail < 2 && onClick()}
    >
      {label}
    </Button>
  );

  function controls() {
    if (status === "held" || status === "answered-elsewhere") {
      const isHeld = status === "held" && decision;
      return (
        <div className="ovr-spread">
          <p>{isHeld ? `${strings.outcome(decision.outcome, tool)} ${strings.held}` : strings.answeredElsewhere}</p>
          {button(isHeld ? strings.change : strings.answerAgain, () => {
            keepFocus();
            setForm(isHeld ? formOf(decision, call) : undefined);
            approval.reopen();
          })}
        </div>
      );
    }
    if (form) {
      const back = () => {
        keepFocus();
        discard();
        setForm(undefined);
      };
      return (
        <ApprovalForm approval={approval} restored={restored} {...form} onType={keep} onSubmit={decide} onBack={back} />
      );
    }
    const canFollow = canDecide && advised !== undefined && (!advised || (isSwapAdvised ? canSwap : canEdit));
    const isContested = advised !== undefined || !!check;
    return (
      <div className="ovr-actions">
        {canFollow && button(strings.followAdvice, followAdvice, true)}
        {canDecide && (
          <>
            {button(
              isContested ? strings.approveAnyway : strings.approve,
              () => decide({ outcome: "accepted" }),
              !isContested,
            )}
            {canEdit && button(strings.edit, () => setForm({ start: call }))}
            {button(strings.reject, () => setForm({ start: null }))}
            {canSwap && firstOther && button(strings.otherTool, () => setForm({ start: swapTo(approval, firstOther) }))}
          </>
        )}
        {state === "stopped" &&
          button(strings.dismiss, () => {
            approval.dismiss();
            onDone("");
          })}
      </div>
    );
  }

  const problem = isNetworkFailure(error) ? strings.offline : messageOf(error);
  const isEditing = form?.start?.name === call.name && (status === "open" || status === "busy");
  return (
    <article
      ref={card}
      tabIndex={-1}
      className="ovr-card ovr-decision-card"
      aria-labelledby={titleId}
      aria-busy={status === "busy"}
    >
      <span className="ovr-eyebrow">{state === "stopped" ? strings.triedTo : strings.wantsTo}</span>
      <p id={titleId} className="ovr-proposal">
        <strong>{tool}</strong>
      </p>
      {!isEditing && <CallArguments schema={schemaOf(approval, call.name)} values={call.arguments} />}
      <Objections decision={{ checked: check }} />
      {/* A gate that stopped the call is named above. */}
      <LessonList
        used={lessons.filter(
          ({ id, level }) => level !== "gate" || !check?.objections.some(({ lesson }) => lesson?.id === id),
        )}
      />
      {advised !== undefined && (
        <div>
          <strong>
            {isSwapAdvised
              ? strings.adviceSwap(strings.tool(advised.name))
              : advised
                ? strings.adviceEdit
                : strings.adviceReject}
          </strong>
          {advised && (
            <CallArguments
              schema={schemaOf(approval, advised.name)}
              values={advised.arguments}
              before={isSwapAdvised ? undefined : call.arguments}
            />
          )}
        </div>
      )}
      <fieldset disabled={status === "busy"}>{controls()}</fieldset>
      {error !== undefined && <p role="alert">{problem === OTHER_PERSON ? strings.otherDecider : problem}</p>}
    </article>
  );
}
