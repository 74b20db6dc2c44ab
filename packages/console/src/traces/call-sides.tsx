import {
  type Action,
  argumentField,
  argumentLabel,
  changedArguments,
  describeChanges,
  displayStored,
  isEmptyList,
  isWithheld,
  type KindSpec,
  listsOn,
  NO_CALL,
  outcomeOfCall,
  type Trace,
} from "@overrule/core";
import { capitalized } from "@overrule/language";
import { CheckOutcome } from "./check-outcome.tsx";
import { FirstAttempt } from "./first-attempt.tsx";
import { personOf } from "./person.ts";

interface Props {
  kind: KindSpec;
  trace: Trace;
}

const isCall = (action: Action | null): action is Action => action !== null && action.decision !== NO_CALL;

/** What a person did with a call, for a list: "Changed amount from 40 to 34". */
export function callInBrief({ kind, trace }: Props) {
  const { proposed, decided } = trace;
  return {
    undone: "Undid it",
    ran: "Let it stand",
    waiting: "No answer yet",
    rejected: "Rejected it",
    unproposed: "Ran it, though the agent had not proposed it",
    swapped: `Ran ${decided?.decision} instead`,
    edited: `Changed ${proposed && decided && describeChanges(kind, proposed, decided)}`,
    accepted: "Accepted it",
  }[outcomeOfCall(trace)];
}

/** The agent's call beside the one that a person decided on, with the arguments that differ marked. */
export function CallSides({ kind, trace }: Props) {
  const { proposed, decided } = trace;
  const outcome = outcomeOfCall(trace);
  const person = personOf(trace);
  const changed = outcome === "edited" && proposed && decided ? changedArguments(proposed, decided) : [];
  const heading = {
    undone: `${person} undid it`,
    ran: "Nobody reviewed it",
    waiting: "Nobody has decided",
    rejected: `${person} rejected it`,
    unproposed: `${person} acted alone`,
    swapped: `${person} ran another tool`,
    edited: `${person} changed its arguments`,
    accepted: `${person} accepted it`,
  }[outcome];
  const instead = { undone: "Undone", ran: "It stands", waiting: "Nothing yet" }[outcome as string] ?? "No call";
  return (
    <div className="ovr-sides" data-calls>
      <div data-side="proposed">
        <span className="ovr-eyebrow">
          {outcome === "ran"
            ? "The agent ran it by itself"
            : outcome === "undone"
              ? "The agent ran"
              : "The agent proposed"}
        </span>
        {isCall(proposed) ? (
          <Call kind={kind} call={proposed} changed={changed} Mark="del" />
        ) : (
          <strong>No call</strong>
        )}
        <CheckOutcome checked={trace.checked} />
        <FirstAttempt kind={kind} checked={trace.checked} />
        {trace.rationale && <p>{trace.rationale}</p>}
      </div>
      <div data-side="decided">
        <span className="ovr-eyebrow">
          {heading}
          {trace.oneOff && ", just this once"}
        </span>
        {isCall(decided) && outcome !== "ran" ? (
          <Call kind={kind} call={decided} changed={changed} Mark="ins" />
        ) : (
          <strong>{instead}</strong>
        )}
        {outcome === "ran" && !trace.correctedInChat && <p>Unless someone undoes it, it counts as accepted.</p>}
        {trace.reason && <q>{trace.reason}</q>}
      </div>
    </div>
  );
}

function Call({ kind, call, changed, Mark }: { kind: KindSpec; call: Action; changed: string[]; Mark: "del" | "ins" }) {
  const { decision, ...values } = call;
  // A list of objects that was emptied is shown by its items' fields.
  const hasItems = (list: string) =>
    list.endsWith("[]") && Object.keys(values).some((name) => name.startsWith(`${list}.`));
  const isChanged = (name: string) => [name, ...listsOn(name)].some((each) => changed.includes(each));
  return (
    <>
      <strong>{decision}</strong>
      <dl className="ovr-pairs">
        {Object.entries(values)
          .filter(([name]) => !hasItems(name))
          .sort(([a], [b]) => a.localeCompare(b))
          .map(([name, value]) => {
            const field = argumentField(kind, name);
            const text = isEmptyList(value) ? "an empty list" : displayStored(kind, field, value);
            return (
              <div key={name}>
                <dt>{capitalized(argumentLabel(kind, field))}</dt>
                <dd className={isWithheld(value) ? "ovr-muted" : undefined}>
                  {isChanged(name) ? <Mark>{text}</Mark> : text}
                </dd>
              </div>
            );
          })}
      </dl>
    </>
  );
}
