import { HttpAgent } from "@ag-ui/client";
import { Console } from "overrule/console";
import { CaptureIndicator, CaptureProvider, Consent, DecisionCard, useDecision } from "overrule/react";
import "overrule/styles.css";
import "overrule/console.css";
import { useMemo, useState } from "react";
import { createRoot } from "react-dom/client";
import { type Claim, claims } from "./claims.ts";
import { type Action, expense } from "./expense.ts";

function Proposal({ claim, onDecide }: { claim: Claim; onDecide(action: Action): void }) {
  const decision = useDecision(expense, claim);
  return <DecisionCard decision={decision} parameters={{ reject: [] }} onDecide={onDecide} />;
}

function Desk() {
  const [claim, setClaim] = useState<Claim>();
  // Stands in for your ledger.
  const [paid, setPaid] = useState<Record<string, number>>({});
  const agent = useMemo(() => new HttpAgent({ url: "/api/agent" }), []);

  function ask(about: Claim) {
    setClaim(about);
    agent.setState({ claimId: about.id });
    return agent.runAgent();
  }
  function settle({ id, facts }: Claim, { decision, reimbursement = facts.amount }: Action) {
    setPaid({ ...paid, [id]: decision === "approve" ? reimbursement : 0 });
  }

  return (
    <CaptureProvider endpoint="/api/overrule" person="you" kinds={[expense]} agents={agent}>
      <main className="desk">
        <header>
          <h1>Expense claims</h1>
          <CaptureIndicator />
          <a href="/review">Review lessons</a>
        </header>
        <p>These claims are fictional. The written policy: {expense.spec.policy}</p>
        <Consent />
        <ul>
          {claims.map((one) => (
            <li key={one.id}>
              <button type="button" className="ovr ovr-button" aria-current={one === claim} onClick={() => ask(one)}>
                {one.id} · {one.title} · ${one.facts.amount}
                {one.id in paid && <strong> Paid ${paid[one.id]}</strong>}
              </button>
            </li>
          ))}
        </ul>
        {claim ? (
          <Proposal claim={claim} onDecide={(action) => settle(claim, action)} />
        ) : (
          <p>Choose a claim to ask the agent about it.</p>
        )}
      </main>
    </CaptureProvider>
  );
}

const Review = () => (
  <main className="review">
    <a href="/">Back to the claims</a>
    <Console endpoint="/api/overrule" />
  </main>
);

createRoot(document.getElementById("root") as HTMLElement).render(
  location.pathname === "/review" ? <Review /> : <Desk />,
);
