import type { Flag } from "@overrule/core";
import { useState } from "react";
import { useChange } from "../api.tsx";
import { isConflict, NotApplied } from "../review/conflict.tsx";
import { Confirm } from "../ui/confirm.tsx";

export function Dismiss({ flag, onDone, onClose }: { flag: Flag; onDone: () => void; onClose: () => void }) {
  // The page behind goes on refreshing. This dismisses the flag as the reviewer had read it.
  const [{ id, count }] = useState(flag);
  const dismiss = useChange("POST /v1/flags/{id}/dismiss");
  if (isConflict(dismiss.error)) return <NotApplied error={dismiss.error} onClose={onClose} />;
  return (
    <Confirm
      title="Dismiss this?"
      verb="Dismiss"
      change={dismiss}
      onClose={onClose}
      onConfirm={() => dismiss.mutate({ id, count }, { onSuccess: onDone })}
    >
      <p>It leaves every reviewer’s inbox, and comes back when more decisions are behind it.</p>
    </Confirm>
  );
}
