import type { Adapter, AdapterStatus, Grounds } from "@overrule/core";
import { useState } from "react";
import { useChange } from "../api.tsx";
import { GroundsField } from "../review/grounds.tsx";
import { useToast } from "../shell/toasts.tsx";
import { Button } from "../ui/button.tsx";
import { Confirm } from "../ui/confirm.tsx";
import { AdapterFigures } from "./adapter-details.tsx";

const ENDINGS: Partial<Record<AdapterStatus, string>> = {
  queued: "Discard",
  training: "Discard",
  proposed: "Reject",
  approved: "Retire",
};

interface DialogProps {
  adapter: Adapter;
  onClose: () => void;
}

export function DecideAdapter({ adapter, mayApprove }: { adapter: Adapter; mayApprove: boolean }) {
  const [asking, setAsking] = useState<"approve" | "end">();
  const onClose = () => setAsking(undefined);
  const ending = ENDINGS[adapter.status];
  return (
    <div className="ovr-actions">
      {ending && <Button onClick={() => setAsking("end")}>{ending}</Button>}
      {mayApprove && (
        <Button primary onClick={() => setAsking("approve")}>
          Approve
        </Button>
      )}
      {asking === "approve" && <ApproveDialog {...{ adapter, onClose }} />}
      {asking === "end" && <EndDialog {...{ adapter, onClose }} verb={ending ?? "Retire"} />}
    </div>
  );
}

function ApproveDialog({ adapter, onClose }: DialogProps) {
  const [approve, toast] = [useChange("POST /v1/adapters/{id}/approve"), useToast()];
  function onSuccess() {
    toast("Approved the adapter. It is used once the model server has loaded it.");
    onClose();
  }
  return (
    <Confirm
      title="Approve this adapter"
      verb="Approve"
      change={approve}
      onClose={onClose}
      onConfirm={() => approve.mutate({ id: adapter.id }, { onSuccess })}
    >
      <p>
        On matching cases, {adapter.baseModel} gets these weights in place of the lessons’ text. Checks and gates still
        run.
      </p>
      <div className="ovr-adapter-figures">
        <AdapterFigures adapter={adapter} />
      </div>
    </Confirm>
  );
}

function EndDialog({ adapter, verb, onClose }: DialogProps & { verb: string }) {
  const [retire, toast] = [useChange("POST /v1/adapters/{id}/retire"), useToast()];
  const [why, setWhy] = useState<Grounds>();
  function onSuccess() {
    toast("Deleted the adapter’s files.");
    onClose();
  }
  return (
    <Confirm
      title={`${verb} this adapter`}
      verb={verb}
      ready={why !== undefined}
      change={retire}
      onClose={onClose}
      onConfirm={() => retire.mutate({ id: adapter.id, why }, { onSuccess })}
    >
      <p>Its files are deleted. Its lessons stay as they are, and reach the agent as text.</p>
      <GroundsField value={why} onChange={setWhy} />
    </Confirm>
  );
}
