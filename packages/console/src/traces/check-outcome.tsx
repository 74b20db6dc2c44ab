import type { Checked } from "@overrule/core";
import { Badge } from "../ui/badge.tsx";

const CAUSES: Record<Checked["objections"][number]["cause"], string> = {
  contradicts: "It went against a lesson.",
  unreadable: "A part of it could not be read.",
  unknown_fact: "A fact that a gate needs was missing.",
  disagreement: "The lessons disagreed on this case.",
  unfit: "The kind had changed under a gate.",
  unavailable: "A gate might apply, and the lessons could not be consulted.",
  unauthorized: "A gate might apply, and the agent’s key was refused or nobody was signed in.",
};

/** That a proposal was flagged or stopped, and why. */
export function CheckOutcome({ checked }: { checked: Checked | null }) {
  if (!checked || checked.outcome === "clear") return null;
  if (checked.withdrawn)
    return (
      <p>
        <Badge tone="good">Withdrawn</Badge> A lesson objected, and the agent did not make the call.
      </p>
    );
  const causes = new Set(checked.objections.map(({ cause }) => CAUSES[cause]));
  return (
    <p>
      {checked.outcome === "stopped" ? <Badge tone="bad">Stopped</Badge> : <Badge tone="warn">Flagged</Badge>}{" "}
      {[...causes].join(" ")}
    </p>
  );
}
