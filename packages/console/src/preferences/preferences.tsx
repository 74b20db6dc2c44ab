import type { Preference } from "@overrule/client";
import type { Grounds, PreferenceStatus } from "@overrule/core";
import { counted } from "@overrule/language";
import { useState } from "react";
import { useChange, useRoute } from "../api.tsx";
import { GroundsField } from "../review/grounds.tsx";
import { Badge, type Tone } from "../ui/badge.tsx";
import { Button } from "../ui/button.tsx";
import { Confirm } from "../ui/confirm.tsx";
import { Loaded, Notice } from "../ui/loaded.tsx";
import { Page } from "../ui/page.tsx";

const STATES: Record<PreferenceStatus, [string, Tone?]> = {
  proposed: ["Proposed", "accent"],
  active: ["Confirmed", "good"],
  declined: ["Declined"],
  stopped: ["Stopped", "bad"],
};

const inWords = ({ sentences }: Preference) => [sentences.title, ...sentences.notIf].join(", but not if ");

export function Preferences() {
  const [stopping, setStopping] = useState<Preference & { for: string }>();
  return (
    <Page
      title="Preferences"
      about="Changes that one person keeps making and others do not. Only that person can confirm one, and it gives way to every lesson."
    >
      <Loaded query={useRoute("GET /v1/preferences", {})}>
        {({ preferences }) =>
          preferences.length === 0 ? (
            <Notice title="Nobody has a preference">They appear here as they are proposed, and need no review.</Notice>
          ) : (
            <table className="ovr-table">
              <thead>
                <tr>
                  <th>Preference</th>
                  <th>For</th>
                  <th>State</th>
                  <th>
                    <span className="ovr-unseen">Action</span>
                  </th>
                </tr>
              </thead>
              <tbody>
                {preferences.map((one) => (
                  <tr key={one.id}>
                    <th scope="row">
                      {inWords(one)}
                      <p className="ovr-muted">
                        {one.id} · {one.kind} · changed in {one.contrast.made} of {counted(one.contrast.of, "case")},
                        others left {one.contrast.leftAlone} alone. {one.unfit}
                      </p>
                    </th>
                    <td>{one.for}</td>
                    <td>
                      <Badge tone={STATES[one.status][1]}>{STATES[one.status][0]}</Badge>
                    </td>
                    <td data-number>
                      {one.status !== "stopped" && (
                        <Button aria-label={`Stop ${one.id}`} onClick={() => setStopping(one)}>
                          Stop
                        </Button>
                      )}
                    </td>
                  </tr>
                ))}
              </tbody>
            </table>
          )
        }
      </Loaded>
      {stopping && <StopDialog preference={stopping} onClose={() => setStopping(undefined)} />}
    </Page>
  );
}

function StopDialog({ preference, onClose }: { preference: Preference & { for: string }; onClose: () => void }) {
  const [why, setWhy] = useState<Grounds>();
  const change = useChange("POST /v1/preferences/{id}/stop");
  return (
    <Confirm
      title={`Stop this preference of ${preference.for}`}
      verb="Stop it"
      ready={why !== undefined}
      change={change}
      onClose={onClose}
      onConfirm={() => change.mutate({ id: preference.id, why }, { onSuccess: onClose })}
    >
      <p>{inWords(preference)}. They will see that it was stopped, and cannot turn it on again.</p>
      <GroundsField value={why} onChange={setWhy} />
    </Confirm>
  );
}
