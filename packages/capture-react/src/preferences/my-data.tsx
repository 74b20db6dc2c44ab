import { useRef, useState } from "react";
import { MyInstructions } from "../chat/my-instructions.tsx";
import { Button } from "../components/button.tsx";
import { PreferenceCard } from "./preference-card.tsx";
import { useAllStrings } from "./strings.ts";
import { useAttempt } from "./use-attempt.ts";
import { useMyData } from "./use-my-data.ts";

function download(name: string, value: unknown) {
  const href = URL.createObjectURL(new Blob([JSON.stringify(value, null, 2)], { type: "application/json" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** Shows the signed-in person their preferences and all else that is held on them, to edit, export or delete. */
export function MyData() {
  const strings = useAllStrings();
  const { held, reload, exportAll, eraseAll, unmute, ...changes } = useMyData();
  const { problem, attempt } = useAttempt();
  const section = useRef<HTMLElement>(null);
  const [erasure, setErasure] = useState<"asked" | "done">();
  function moveTo(next: typeof erasure) {
    // The button is about to be replaced, and would take the focus with it.
    section.current?.focus();
    setErasure(next);
  }

  if (!held) return <p className="ovr">{strings.loading}</p>;
  if (held === "failed")
    return (
      <div className="ovr ovr-actions">
        <p role="alert">{strings.notLoaded}</p>
        <Button className="ovr-link" onClick={reload}>
          {strings.tryAgain}
        </Button>
      </div>
    );

  const { name, consentedAt, chatConsentedAt, traces, records, preferences, muted } = held;
  const rows = Object.entries({
    name,
    consentedAt: consentedAt && strings.day(consentedAt),
    chatConsentedAt: chatConsentedAt && strings.day(chatConsentedAt),
    traces,
    ...records,
  }).filter(([, value]) => value);
  return (
    <div className="ovr ovr-my-data">
      <section aria-label={strings.preferences}>
        <h2>{strings.preferences}</h2>
        <p>{preferences.length > 0 ? strings.aboutPreferences : strings.noPreferences}</p>
        {preferences.map((preference) => (
          <PreferenceCard key={preference.id} preference={preference} {...changes} />
        ))}
      </section>
      <MyInstructions held={held} />
      {muted.length > 0 && (
        <section aria-label={strings.mutedLessons}>
          <h2>{strings.mutedLessons}</h2>
          <p>{strings.aboutMutedLessons}</p>
          {muted.map((lesson) => (
            <article key={lesson.id} className="ovr-card" aria-label={strings.lesson(lesson.id)}>
              <span className="ovr-eyebrow">{strings.lesson(lesson.id)}</span>
              <strong>{lesson.title}</strong>
              <div>
                <Button onClick={() => attempt(() => unmute(lesson).then(() => moveTo(undefined)))}>
                  {strings.unmute}
                </Button>
              </div>
            </article>
          ))}
        </section>
      )}
      <section ref={section} tabIndex={-1} aria-label={strings.held}>
        <h2>{strings.held}</h2>
        <p role="status">{rows.length === 0 && (erasure === "done" ? strings.erased : strings.nothingHeld)}</p>
        {rows.length > 0 && (
          <>
            <dl className="ovr-contents">
              {rows.map(([sort, value]) => (
                <div key={sort}>
                  <dt>{strings.heldSort(sort)}</dt>
                  <dd>{value}</dd>
                </div>
              ))}
            </dl>
            {erasure === "asked" ? (
              <div key="asked" className="ovr-warning" data-outcome="stopped">
                <p role="alert">{strings.eraseQuestion}</p>
                <div className="ovr-actions">
                  <Button onClick={() => moveTo(undefined)}>{strings.back}</Button>
                  <Button onClick={() => attempt(() => eraseAll().then(() => moveTo("done")))}>
                    {strings.eraseForGood}
                  </Button>
                </div>
              </div>
            ) : (
              <div className="ovr-actions">
                <Button onClick={() => attempt(async () => download("my-data.json", await exportAll()))}>
                  {strings.download}
                </Button>
                <Button onClick={() => moveTo("asked")}>{strings.erase}</Button>
              </div>
            )}
          </>
        )}
        {problem && <p role="alert">{problem}</p>}
      </section>
    </div>
  );
}
