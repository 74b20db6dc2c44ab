import { useRef, useState } from "react";
import type { ConsentStatus } from "../delivery/uploader.ts";
import { Button } from "./button.tsx";
import type { DecisionStrings } from "./strings.ts";

interface Props {
  status: ConsentStatus;
  declined: boolean;
  /** What is kept, in a sentence. */
  kept: string;
  strings: DecisionStrings;
  give(): unknown;
  decline(): unknown;
  withdraw(): unknown;
}

/** Asks for one consent, says what is kept, and afterwards offers the way to withdraw. */
export function ConsentBanner({ status, declined, kept, strings, give, decline, withdraw }: Props) {
  const section = useRef<HTMLElement>(null);
  const [reconsidering, setReconsidering] = useState(false);
  const [failed, setFailed] = useState(false);
  if (status !== "given" && status !== "not-given") return null;

  const given = status === "given";
  const asking = !given && (!declined || reconsidering);
  const choose =
    (change: () => unknown, reconsider = false) =>
    async () => {
      // The button is about to be replaced, and would take the focus with it.
      section.current?.focus();
      setFailed(false);
      try {
        // A withdrawal shows at once, and its late answer must not close a question that was reopened meanwhile.
        if (!asking) setReconsidering(reconsider);
        await change();
        if (asking) setReconsidering(false);
      } catch {
        setFailed(true);
      }
    };

  return (
    <section
      ref={section}
      tabIndex={-1}
      className="ovr ovr-consent"
      data-brief={asking ? undefined : ""}
      aria-label={strings.consent}
    >
      <div>
        <p role="status">
          {asking ? <strong>{strings.consentQuestion}</strong> : given ? strings.consentGiven : strings.consentNotGiven}
        </p>
        {asking && <p>{kept}</p>}
        {failed && <p role="alert">{strings.failed}</p>}
      </div>
      {asking ? (
        <div className="ovr-actions">
          <Button onClick={choose(decline)}>{strings.notNow}</Button>
          <Button data-primary onClick={choose(give)}>
            {strings.allow}
          </Button>
        </div>
      ) : (
        <Button className="ovr-link" onClick={given ? choose(withdraw) : choose(() => {}, true)}>
          {given ? strings.withdraw : strings.change}
        </Button>
      )}
      {given && (
        <details>
          <summary>{strings.whatIsKept}</summary>
          <p>{kept}</p>
        </details>
      )}
    </section>
  );
}
