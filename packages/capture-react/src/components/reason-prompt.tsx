import type { Kind } from "@overrule/core";
import { useRef, useState } from "react";
import type { DecisionState } from "../hooks/use-decision.ts";
import { useReason } from "../hooks/use-reason.ts";
import { ReasonFields, submitted } from "./reason-fields.tsx";
import { useStrings } from "./strings.ts";

/** Asks why, after a correction that came without a reason. It never takes the focus from the person's work. */
export function ReasonPrompt<K extends Kind>({ decision }: { decision: DecisionState<K> }) {
  const { asking, recent, give, skip } = useReason(decision);
  const strings = useStrings();
  const region = useRef<HTMLDivElement>(null);
  const [explained, setExplained] = useState<object>();
  const { decided, kind } = decision;

  function close(answer: () => void) {
    region.current?.focus();
    answer();
  }

  // A live region is announced only if it was there before its content.
  return (
    <div ref={region} tabIndex={-1} className="ovr ovr-reason-prompt" aria-live="polite">
      {asking && decided ? (
        <form
          key={decision.traceId}
          className="ovr-card"
          aria-label={strings.reason}
          onKeyDown={({ key }) => key === "Escape" && close(skip)}
          onSubmit={(event) => {
            const { why } = submitted(event);
            if (why.reason.trim() || why.oneOff) setExplained(decided);
            close(() => give(why));
          }}
        >
          <ReasonFields question={strings.why(strings.action(decided, kind.spec))} recent={recent} />
          <div className="ovr-actions">
            <button type="submit" className="ovr-button" data-primary>
              {strings.saveReason}
            </button>
            <button type="button" className="ovr-button" onClick={() => close(skip)}>
              {strings.skip}
            </button>
          </div>
        </form>
      ) : (
        decided && explained === decided && <p className="ovr-eyebrow">{strings.reasonSaved}</p>
      )}
    </div>
  );
}
