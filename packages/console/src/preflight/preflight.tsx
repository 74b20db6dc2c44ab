import { CAPABILITIES, type Capability, type Obstacle, type Preflight, type PreflightCheck } from "@overrule/client";
import { counted } from "@overrule/language";
import type { ReactNode } from "react";
import { useRoute } from "../api.tsx";
import { href, useAddress } from "../shell/address.ts";
import { Badge } from "../ui/badge.tsx";
import { KindFilter } from "../ui/kind-filter.tsx";
import { Loaded } from "../ui/loaded.tsx";
import { Page } from "../ui/page.tsx";
import { Time } from "../ui/time.tsx";

const STATES = {
  ok: <Badge tone="good">Working</Badge>,
  doubtful: <Badge tone="warn">Needs a look</Badge>,
  missing: <Badge tone="bad">Missing</Badge>,
};

const problemsIn = ({ capabilities, obstacles, warnings }: Preflight) =>
  obstacles.length + warnings.length + Object.values(capabilities).filter(({ state }) => state !== "ok").length;

/** A badge in the navigation, so that a lesson which never reaches the agent is noticed without opening this screen. */
export function PreflightCount() {
  const { data } = useRoute("GET /v1/preflight", {}, { every: 60_000 });
  const problems = data ? problemsIn(data) : 0;
  return problems > 0 && <Badge tone={data?.ready ? "warn" : "bad"}>{problems}</Badge>;
}

export function PreflightScreen() {
  const { kind } = useAddress().query;
  const preflight = useRoute("GET /v1/preflight", { kind }, { every: 10_000, keepLast: true });
  return (
    <Page title="Preflight" about="What learning needs, each as it was last observed." actions={<KindFilter />}>
      <Loaded query={preflight}>{(data) => <Findings {...data} />}</Loaded>
    </Page>
  );
}

function Findings(preflight: Preflight) {
  const { ready, capabilities, obstacles, warnings } = preflight;
  const problems = problemsIn(preflight);
  return (
    <>
      <p className="ovr-note" data-tone={problems === 0 ? "good" : ready ? "warn" : "bad"}>
        {problems === 0
          ? "All five are in place, and nothing was seen to keep a lesson from the agent."
          : `${counted(problems, "thing needs", "things need")} attention. Whoever runs Overrule can see the same with “overrule doctor”.`}
      </p>
      {obstacles.length > 0 && (
        <section aria-label="Not reaching the agent">
          <h3>Not reaching the agent</h3>
          <ul className="ovr-findings">
            {obstacles.map((obstacle) => (
              <Finding
                key={`${obstacle.kind} ${obstacle.lesson?.id}`}
                badge={<Badge tone="bad">Stopped</Badge>}
                name={<Stopped {...obstacle} />}
                {...obstacle}
              />
            ))}
          </ul>
        </section>
      )}
      {warnings.length > 0 && (
        <section aria-label="Warnings">
          <h3>Warnings</h3>
          <ul className="ovr-findings">
            {warnings.map((warning) => (
              <Finding key={warning.message} badge={STATES.doubtful} name={warning.label} {...warning} />
            ))}
          </ul>
        </section>
      )}
      <section aria-label="Capabilities">
        <h3>Capabilities</h3>
        <ul className="ovr-findings">
          {Object.entries(CAPABILITIES).map(([key, name]) => {
            const check = capabilities[key as Capability];
            return <Finding key={key} badge={STATES[check.state]} name={name} {...check} />;
          })}
        </ul>
      </section>
    </>
  );
}

const Stopped = ({ lesson }: Obstacle) =>
  lesson ? (
    <a href={href(["lessons", lesson.id, lesson.version])}>
      {lesson.id}: {lesson.title}
    </a>
  ) : (
    <a href={href(["kill-switch"])}>Kill switch</a>
  );

/** Commands and names stand between backticks. */
const withCode = (text: string) =>
  text.split("`").map((part, index) => (index % 2 ? <code key={index}>{part}</code> : part));

function Finding({
  badge,
  name,
  message,
  remedy,
  observedAt,
}: Omit<PreflightCheck, "state"> & Record<"badge" | "name", ReactNode>) {
  return (
    <li>
      <span>{badge}</span>
      <div>
        <strong>{name}</strong>
        <p>{message}</p>
        {remedy && <p className="ovr-muted">What to do: {withCode(remedy)}</p>}
      </div>
      <span className="ovr-eyebrow">{observedAt ? <Time at={observedAt} /> : "Never observed"}</span>
    </li>
  );
}
