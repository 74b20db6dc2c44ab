import type { Grounds } from "@overrule/core";
import { GROUNDS_IN_WORDS } from "@overrule/core";
import { useState } from "react";
import { useChange, useRoute } from "../api.tsx";
import { GroundsField } from "../review/grounds.tsx";
import { Badge } from "../ui/badge.tsx";
import { Button } from "../ui/button.tsx";
import { Confirm } from "../ui/confirm.tsx";
import { Loaded } from "../ui/loaded.tsx";
import { Page } from "../ui/page.tsx";
import { Time } from "../ui/time.tsx";

/** `kind` is null for everything. */
type Flip = { kind: string | null; on: boolean };

const nameOf = (kind: string | null) => (kind === null ? "everything" : `“${kind}”`);

export function KillSwitch() {
  const kinds = useRoute("GET /v1/kinds", {}).data?.kinds.map(({ spec }) => spec.name) ?? [];
  const [flip, setFlip] = useState<Flip>();
  return (
    <Page
      title="Kill switch"
      about="Stops all lessons, gates and preferences, so that the agent works as it did without them. Decisions are still captured, and no lesson is lost."
    >
      <Loaded query={useRoute("GET /v1/kill-switch", {})}>
        {({ switches }) => (
          <table className="ovr-table">
            <thead>
              <tr>
                <th>Lessons for</th>
                <th>State</th>
                <th>
                  <span className="ovr-unseen">Action</span>
                </th>
              </tr>
            </thead>
            <tbody>
              {[null, ...kinds].map((kind) => {
                const on = switches.find((one) => one.kind === kind);
                const isAllStopped = switches.some((one) => one.kind === null);
                return (
                  <tr key={JSON.stringify(kind)}>
                    <th scope="row">{kind ?? "Everything"}</th>
                    <td>
                      {on || isAllStopped ? <Badge tone="bad">Stopped</Badge> : <Badge tone="good">Running</Badge>}{" "}
                      <span className="ovr-muted">
                        {on && (
                          <>
                            {on.by && `by ${on.by} `}on <Time at={on.at} />. {GROUNDS_IN_WORDS[on.why]}.
                          </>
                        )}
                        {!on && isAllStopped && "with everything"}
                      </span>
                    </td>
                    <td data-number>
                      <Button
                        aria-label={`${on ? "Resume" : "Stop"} ${kind ?? "everything"}`}
                        onClick={() => setFlip({ kind, on: !on })}
                      >
                        {on ? "Resume" : "Stop"}
                      </Button>
                    </td>
                  </tr>
                );
              })}
            </tbody>
          </table>
        )}
      </Loaded>
      {flip && <KillSwitchDialog {...flip} onClose={() => setFlip(undefined)} />}
    </Page>
  );
}

function KillSwitchDialog({ kind, on, onClose }: Flip & { onClose: () => void }) {
  // Chosen already, since whoever stops everything is in a hurry.
  const [why, setWhy] = useState<Grounds>("incident");
  const change = useChange("POST /v1/kill-switch");
  const verb = on ? "Stop lessons" : "Resume lessons";
  return (
    <Confirm
      title={`${verb} for ${nameOf(kind)}`}
      verb={verb}
      change={change}
      onClose={onClose}
      onConfirm={() => change.mutate({ kind: kind ?? undefined, on, why }, { onSuccess: onClose })}
    >
      <p>
        {on
          ? "The agent will get no lessons there, and gates will stop nothing, until someone resumes them."
          : "Active lessons will reach the agent again and gates will hold, unless another switch stops them."}
      </p>
      {on && (
        <GroundsField
          value={why}
          among={["incident", "wrong", "against_policy", "unlawful", "other"]}
          onChange={setWhy}
        />
      )}
    </Confirm>
  );
}
