import type { InboxItem } from "@overrule/client";
import { FLAGS_IN_WORDS } from "@overrule/core";
import { Badge } from "../ui/badge.tsx";

/** Why an item is in the inbox. */
export const NEEDS = {
  proposed: ["Proposed", "accent"],
  stale: ["Stale", "warn"],
  suspended: ["Suspended", "bad"],
  flagged: ["Flagged", "warn"],
  disagreement: [FLAGS_IN_WORDS.disagreement, "warn"],
  blocked: [FLAGS_IN_WORDS.blocked, "bad"],
  ambiguous: [FLAGS_IN_WORDS.ambiguous, undefined],
  undeclared: [FLAGS_IN_WORDS.undeclared, "warn"],
} as const;

export function NeedBadge({ type }: Pick<InboxItem, "type">) {
  const [name, tone] = NEEDS[type];
  return <Badge tone={tone}>{name}</Badge>;
}
