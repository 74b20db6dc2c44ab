import { listed } from "@overrule/core";
import { useState } from "react";
import { useConsent } from "../hooks/use-consent.ts";

/** Asks for consent to capture, says what is kept, and afterwards offers the way to withdraw. */
export function Consent() {
  const { status, facts, give, withdraw } = useConsent();
  const [declined, setDeclined] = useState(false);
  const [failed, setFailed] = useState(false);
  if (status !== "given" && status !== "not-given") return null;

  const change = (call: () => Promise<void>) => () =>
    call().then(
      () => {
        setFailed(false);
        setDeclined(call === withdraw);
      },
      () => setFailed(true),
    );
  const failure = failed && <p role="alert">That could not be saved. Try again.</p>;

  if (status === "given" || declined) {
    return (
      <section className="ovr ovr-consent" data-brief aria-label="Capture">
        <p>{status === "given" ? "Your decisions help the agent learn." : "Your decisions are not captured."}</p>
        <button
          type="button"
          className="ovr-link"
          onClick={status === "given" ? change(withdraw) : () => setDeclined(false)}
        >
          {status === "given" ? "Withdraw consent" : "Change"}
        </button>
        {failure}
      </section>
    );
  }
  return (
    <section className="ovr ovr-consent" aria-label="Capture">
      <div>
        <strong>May the agent learn from your decisions?</strong>
        <p>
          Kept: your name, the agent’s proposal, your decision and reason, the steps taken, and the case’s{" "}
          {listed(facts, "and")}. Chat messages are never kept. You can withdraw at any time.
        </p>
        {failure}
      </div>
      <div className="ovr-actions">
        <button type="button" className="ovr-button" onClick={() => setDeclined(true)}>
          Not now
        </button>
        <button type="button" className="ovr-button" data-primary onClick={change(give)}>
          Allow capture
        </button>
      </div>
    </section>
  );
}
