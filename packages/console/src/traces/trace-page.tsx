import type { LedgerEntry } from "@overrule/client";
import type { VersionRef } from "@overrule/core";
import type { ReactNode } from "react";
import { useRoute } from "../api.tsx";
import { href } from "../shell/address.ts";
import { Button } from "../ui/button.tsx";
import { Loaded } from "../ui/loaded.tsx";
import { Page } from "../ui/page.tsx";
import { Time } from "../ui/time.tsx";
import { Facts, Lists } from "./facts.tsx";
import { NotEvidence } from "./not-evidence.tsx";
import { Sides } from "./sides.tsx";
import { STATUSES, StatusBadge } from "./status.tsx";
import { Timeline } from "./timeline.tsx";

const lessonsOf = ({ lessons, trace }: LedgerEntry) => [
  ...lessons,
  ...(trace.recalled ?? []),
  ...(trace.checked?.objections.flatMap(({ lesson }) => lesson ?? []) ?? []),
];

/** One decision, whether or not it is a correction: a lesson's replay links to accepted ones too. */
export function TracePage(trace: { kind: string; id: string }) {
  return (
    <Loaded query={useRoute("GET /v1/corrections/entry", trace)}>
      {({ entry, kind }) => (
        <Page
          title={
            entry.trace.instruction
              ? "Correction in words"
              : kind.agent
                ? entry.status
                  ? "Correction of a call"
                  : "A call"
                : `${entry.status ? "Correction" : "Decision"} on ${entry.trace.caseId ?? "a case"}`
          }
          about={
            <>
              {kind.name} · <Time at={entry.trace.decidedAt ?? entry.trace.receivedAt} />
            </>
          }
          actions={
            <>
              {history.length > 1 && <Button onClick={() => history.back()}>Back</Button>}
              <NotEvidence entry={entry} />
            </>
          }
        >
          <Sides kind={kind} trace={entry.trace} />
          <div className="ovr-halves">
            <Diagnosis entry={entry} />
            {!entry.trace.instruction && <Facts kind={kind} trace={entry.trace} lessons={lessonsOf(entry)} />}
          </div>
          <Lists kind={kind} trace={entry.trace} />
          <section aria-label="Timeline">
            <h3>{entry.trace.instruction ? "What the agent did next" : "Timeline"}</h3>
            <Timeline kind={kind} trace={entry.trace} />
          </section>
        </Page>
      )}
    </Loaded>
  );
}

const Row = ({ name, children }: { name: string; children: ReactNode }) => (
  <div>
    <dt>{name}</dt>
    <dd>{children}</dd>
  </div>
);

function Versions({ name, versions }: { name: string; versions: (VersionRef & { status?: string })[] | null }) {
  if (!versions?.length) return null;
  return (
    <Row name={name}>
      {versions.map(({ id, version, status }) => (
        <p key={`${id}/${version}`}>
          <a href={href(["lessons", id, version])}>
            Lesson {id}, version {version}
          </a>
          {status && ` (${status})`}
        </p>
      ))}
    </Row>
  );
}

function Diagnosis({ entry: { trace, status, symptom, rootCause, fix, lessons } }: { entry: LedgerEntry }) {
  return (
    <section aria-label="Diagnosis">
      <h3>{status ? "Diagnosis" : "No correction"}</h3>
      <dl className="ovr-pairs">
        <Row name={status ? "Symptom" : "Outcome"}>{symptom}</Row>
        {trace.correctedInChat && (
          <Row name="Afterwards">A person corrected the agent in words, so this does not count as accepted.</Row>
        )}
        {status && (
          <>
            <Row name="Root cause">{rootCause}</Row>
            <Row name="Fix">{fix ?? "None."}</Row>
            <Row name="Status">
              <StatusBadge status={status} /> {STATUSES[status].means}
            </Row>
          </>
        )}
        <Versions name="Evidence for" versions={lessons} />
        <Versions name="Agent was given" versions={trace.recalled} />
        <Versions
          name={trace.checked?.outcome === "stopped" ? "Stopped by" : "Flagged by"}
          versions={trace.checked?.objections.flatMap(({ lesson }) => lesson ?? []) ?? null}
        />
        <Versions name="Held out" versions={trace.holdout} />
      </dl>
    </section>
  );
}
