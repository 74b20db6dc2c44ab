import type { Lesson } from "@overrule/core";
import { useState } from "react";
import { useChange } from "../api.tsx";
import { Confirm } from "../ui/confirm.tsx";
import { Select } from "../ui/select.tsx";

const SHARES = [0, 0.05, 0.1, 0.2, 0.3, 0.5];

const inWords = (share: number) =>
  share === 0
    ? "None"
    : `${share.toLocaleString("en", { style: "percent", maximumFractionDigits: 2 })} of matching cases`;

/** The share of cases that an active piece of advice is kept from. */
export function Holdout({ lesson: { id, version, holdoutShare: holdout } }: { lesson: Lesson }) {
  const [share, setShare] = useState<number>();
  const change = useChange("POST /v1/lessons/{id}/versions/{version}/holdout");
  const close = () => setShare(undefined);
  return (
    <>
      {inWords(holdout)}.{" "}
      <button type="button" className="ovr-link" onClick={() => setShare(holdout || 0.1)}>
        {holdout > 0 ? "Change the holdout" : "Measure its effect"}
      </button>
      {share !== undefined && (
        <Confirm
          title={`Holdout for lesson ${id}`}
          verb="Set the holdout"
          change={change}
          onClose={close}
          onConfirm={() => change.mutate({ id, version, share }, { onSuccess: close })}
        >
          <p>
            The agent is not given this lesson on a random share of the cases that it matches. Comparing those with the
            rest shows what the lesson is worth. People may have to correct the agent more often on them.
          </p>
          <Select
            label="Share held out"
            value={String(share)}
            options={[...new Set([...SHARES, holdout])].sort((a, b) => a - b).map((one) => [String(one), inWords(one)])}
            onChange={(text) => setShare(Number(text))}
          />
        </Confirm>
      )}
    </>
  );
}
