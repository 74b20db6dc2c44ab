import type { RouteOutput } from "@overrule/client";
import { describeAction, type KindSpec } from "@overrule/core";
import { capitalized, inWords, listed } from "@overrule/language";
import { href } from "../shell/address.ts";
import { Badge } from "../ui/badge.tsx";

type Check = RouteOutput<"POST /v1/recall/explain">["checks"][number];

/** Up to this many proposals are named in one sentence. */
const NAMED = 6;

const OUTCOMES = {
  clear: <Badge tone="good">Goes through</Badge>,
  flagged: <Badge tone="warn">Flagged</Badge>,
  stopped: <Badge tone="bad">Stopped</Badge>,
};

function inOneSentence(kind: KindSpec, checks: Check[]) {
  const names = checks.map(({ proposed, tool }) =>
    !proposed
      ? `call ${inWords(tool ?? "")}`
      : kind.agent
        ? `call ${proposed.decision}`
        : describeAction(kind, proposed),
  );
  const rest = names.length > NAMED ? [`${names.length - NAMED} more`] : [];
  return listed([...names.slice(0, NAMED), ...rest], "or");
}

/** What the check does at worst on the case, as the end of a sentence. */
export function summaryOf(kind: KindSpec, checks: Check[]) {
  const outcome = (["stopped", "flagged"] as const).find((one) => checks.some((check) => check.outcome === one));
  if (!outcome) return undefined;
  const met = checks.filter((check) => check.outcome === outcome);
  const isEvery = checks.length > 1 && checks.every((check) => !check.proposed || check.outcome === outcome);
  const which = isEvery ? "every proposal" : `a proposal to ${inOneSentence(kind, met)}`;
  return outcome === "stopped" ? `a gate stops ${which}, which goes to a person` : `${which} is flagged`;
}

/** The agent's possible proposals, with those that the check treats alike on one line. */
export function Checks({ kind, checks }: { kind: KindSpec; checks: Check[] }) {
  const groups = new Map<string, [Check, ...Check[]]>();
  for (const check of checks) groups.set(check.text, [check, ...(groups.get(check.text) ?? [])]);
  return (
    <section aria-label="What the check does">
      <h3>What the check does with a proposal</h3>
      {checks.length === 0 && (
        <p className="ovr-muted">No active lesson is above advice, so it stops and flags nothing.</p>
      )}
      <ul className="ovr-decisions">
        {[...groups].map(([text, alike]) => (
          <li key={text}>
            <p>
              {OUTCOMES[alike[0].outcome]} {capitalized(inOneSentence(kind, alike.toReversed()))}
            </p>
            {alike[0].objections.map(({ lesson, why }) => (
              <p key={`${lesson?.id} ${why}`} className="ovr-muted">
                {lesson && <a href={href(["lessons", lesson.id, lesson.version])}>{lesson.id}</a>} {why}
              </p>
            ))}
          </li>
        ))}
      </ul>
    </section>
  );
}
