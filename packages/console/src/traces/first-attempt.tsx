import { type Action, type Checked, describeAction, type KindSpec } from "@overrule/core";
import { listed } from "@overrule/language";
import { Badge } from "../ui/badge.tsx";

/** The proposal that a lesson sent back, where the trace's own is the agent's second attempt. */
export function FirstAttempt({ kind, checked }: { kind: KindSpec; checked: Checked | null }) {
  if (!checked?.firstAttempt) return null;
  const { proposed, objections } = checked.firstAttempt;
  const lessons = [...new Set(objections.flatMap(({ lesson }) => lesson?.id ?? []))];
  return (
    <p>
      <Badge>Second attempt</Badge> The agent first proposed <del>{describeAction(kind, proposed as Action)}</del>, and{" "}
      {listed(lessons, "and") || "a lesson"} objected.
    </p>
  );
}
