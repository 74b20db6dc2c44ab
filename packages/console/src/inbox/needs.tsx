import type { InboxItem } from "@overrule/core";
import { Badge } from "../ui/badge.tsx";

/** Why an item is in the inbox. */
export const NEEDS = {
  proposed: ["Proposed", "accent"],
  stale: ["Stale", "warn"],
  suspended: ["Suspended", "bad"],
  flagged: ["Flagged", "warn"],
  disagreement: ["Disagreement", "warn"],
  blocked: ["Blocked", "bad"],
  ambiguous: ["Unexplained", undefined],
  undeclared: ["Missing fact", "warn"],
} as const;

export function NeedBadge({ type }: Pick<InboxItem, "type">) {
  const [name, tone] = NEEDS[type];
  return <Badge tone={tone}>{name}</Badge>;
}
