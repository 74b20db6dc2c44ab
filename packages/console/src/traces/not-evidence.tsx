import type { LedgerEntry } from "@overrule/client";
import { FLAWS, type Flaw } from "@overrule/core";
import { useState } from "react";
import { useChange } from "../api.tsx";
import { Button } from "../ui/button.tsx";
import { Confirm } from "../ui/confirm.tsx";
import { Problem } from "../ui/problem.tsx";
import { Select } from "../ui/select.tsx";

const WHY: Record<Flaw, string> = {
  mistake: "The person made a mistake",
  against_policy: "The decision was against policy",
  test: "It was a test",
  duplicate: "It repeats another correction",
  reopened: "The decision was reopened",
  other: "Another reason",
};

export function NotEvidence({ entry: { status, trace } }: { entry: LedgerEntry }) {
  const { kind, id } = trace;
  const [why, setWhy] = useState<Flaw>();
  const change = useChange("POST /v1/corrections/not-evidence");
  const close = () => {
    setWhy(undefined);
    change.reset();
  };
  if (!status) return null;
  const restore = () => change.mutate({ kind, id, why: null });
  return (
    <>
      {!why && <Problem error={change.error} />}
      <Button onClick={trace.notEvidence ? restore : () => setWhy("mistake")}>
        {trace.notEvidence ? "Count as evidence again" : "Mark as not evidence"}
      </Button>
      {why && (
        <Confirm
          title="Mark this correction as not evidence"
          verb="Mark it"
          change={change}
          onClose={close}
          onConfirm={() => change.mutate({ kind, id, why }, { onSuccess: close })}
        >
          <p>
            Replays stop counting it, and no lesson is learned from it. It stays in the ledger and in the results, and
            you can undo this.
          </p>
          <Select label="Why" value={why} options={FLAWS.map((flaw) => [flaw, WHY[flaw]])} onChange={setWhy} />
        </Confirm>
      )}
    </>
  );
}
