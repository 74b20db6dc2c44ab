import { type Adapter, describeAdapterSize } from "@overrule/core";
import { counted } from "@overrule/language";
import { href } from "../shell/address.ts";
import { Time } from "../ui/time.tsx";

export function AdapterDetails({ adapter }: { adapter: Adapter }) {
  const { status, progress, problem, baseModel, baseRevision, examples, evaluation, changedAt, changedBy } = adapter;
  return (
    <>
      {problem && <p className="ovr-note">{problem}</p>}
      {status === "queued" && (
        <p className="ovr-note" data-tone="accent">
          Training starts once your developers run <code>overrule trainer</code>.
        </p>
      )}
      {status === "training" && <progress aria-label="Training" value={progress} />}
      <AdapterFigures adapter={adapter} />
      <p className="ovr-hint">
        For {baseModel}
        {baseRevision && ` at ${baseRevision.slice(0, 7)}`}. Its examples are{" "}
        {counted(examples.corrections, "correction")}, {counted(examples.madeUp, "made-up case")} and{" "}
        {counted(examples.nearMisses, "near miss", "near misses")}.{" "}
        {evaluation && `It has ${describeAdapterSize(evaluation)}. `}
        Last changed on <Time at={changedAt} />
        {changedBy && ` by ${changedBy}`}.
      </p>
    </>
  );
}

/** Each lesson, with the adapter's results on cases that it was not trained on. */
export function AdapterFigures({ adapter: { lessons, evaluation, problem } }: { adapter: Adapter }) {
  const notes = evaluation?.notes.filter((note) => note !== problem) ?? [];
  return (
    <>
      {lessons.map(({ id, version, title }) => {
        const own = evaluation?.lessons.find((one) => one.id === id);
        return (
          <section key={id}>
            <p>
              <a href={href(["lessons", id, version])}>
                {id}, version {version}
              </a>{" "}
              {title}
            </p>
            {own && (
              <ul className="ovr-figures">
                <Figure label="Obeys it" count={own.obeyed} of={own.cases} meaning="cases it was not trained on" />
                <Figure label="Base model alone" count={own.obeyedAlone} of={own.cases} meaning="of the same cases" />
                <Figure
                  label="Spills onto"
                  count={own.spilled}
                  of={own.nearMisses}
                  meaning="near misses, if misrouted"
                />
              </ul>
            )}
          </section>
        );
      })}
      {notes.length > 0 && <p className="ovr-note">{notes.join(" ")}</p>}
    </>
  );
}

function Figure({ label, count, of, meaning }: { label: string; count: number; of: number; meaning: string }) {
  return (
    <li>
      {label} <strong>{of > 0 ? `${count} of ${of}` : "–"}</strong> <span className="ovr-eyebrow">{meaning}</span>
    </li>
  );
}
