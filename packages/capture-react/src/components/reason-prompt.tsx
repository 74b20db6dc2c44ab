import type { Kind } from "@overrule/core";
import { useRef, useState } from "react";
import type { DecisionState } from "../hooks/use-decision.ts";
import { useReason } from "../hooks/use-reason.ts";
import { useStoredCorrection } from "../hooks/use-stored-correction.ts";
import { useTypedReason } from "../hooks/use-typed-reason.ts";
import { ReasonForm } from "./reason-form.tsx";
import { useStrings } from "./strings.ts";

/** Asks why, after a correction that came without a reason. It never takes the focus from the person's work. */
export function ReasonPrompt<K extends Kind>({ decision }: { decision: DecisionState<K> }) {
  const { asking, give, skip } = useReason(decision);
  const strings = useStrings();
  const region = useRef<HTMLDivElement>(null);
  const [explained, setExplained] = useState<{ decided?: object; caseId?: string }>();
  const { decided, kind, caseId } = decision;
  const { restored, keep, discard } = useTypedReason(decision);
  const stored = useStoredCorrection(decision as unknown as DecisionState, !!restored && !restored.form);
  const correction = asking ? decided : stored;

  function close(answer: () => void) {
    region.current?.focus();
    discard();
    answer();
  }

  /** Someone who ticks "Just this once" and skips the reason still means it. */
  const dismiss = () => close(region.current?.querySelector(":checked") ? () => give({ oneOff: true }) : skip);

  // A live region is announced only if it was there before its content.
  return (
    <div ref={region} tabIndex={-1} className="ovr ovr-reason-prompt" aria-live="polite">
      {correction ? (
        <ReasonForm
          key={decision.traceId}
          className="ovr-card"
          aria-label={strings.reason}
          kind={kind.name}
          label={strings.why(strings.action(correction, kind.spec))}
          restored={restored}
          accept={strings.saveReason}
          back={strings.skip}
          onInput={keep}
          onSubmit={(why) => {
            if (why.reason.trim() || why.oneOff) setExplained({ decided, caseId });
            close(() => give(why));
          }}
          onBack={dismiss}
        />
      ) : (
        explained?.caseId === caseId &&
        explained.decided === decided && <p className="ovr-eyebrow">{strings.reasonSaved}</p>
      )}
    </div>
  );
}
