import type { LedgerStatus } from "@overrule/client";
import { Badge, type Tone } from "../ui/badge.tsx";

export const STATUSES: Record<LedgerStatus, { name: string; tone?: Tone; means: string }> = {
  open: { name: "Open", tone: "warn", means: "No lesson has it as evidence." },
  proposed: { name: "Fix proposed", tone: "accent", means: "A lesson that would fix it waits for a reviewer." },
  fixed: { name: "Fixed", tone: "good", means: "An active lesson gets this case right." },
  lapsed: { name: "Fix lapsed", tone: "bad", means: "The lesson that fixed it is stale or suspended." },
  declined: { name: "Fix declined", means: "The lesson that would fix it was rejected or withdrawn." },
  replaced: { name: "Fix replaced", means: "Its lesson was approved, and gave way to a version that does not fix it." },
  one_off: { name: "One-off", means: "Nothing is learned from it." },
  not_evidence: { name: "Not evidence", means: "Replay and the distiller leave it out." },
};

export const StatusBadge = ({ status }: { status: LedgerStatus | null }) =>
  status && <Badge tone={STATUSES[status].tone}>{STATUSES[status].name}</Badge>;
