import type { KindSpec, Lesson } from "@overrule/core";
import { useAddress } from "../shell/address.ts";
import { PastDecisions } from "./past-decisions.tsx";
import { Versions } from "./versions.tsx";

export function LessonTabs({ lesson, kind, versions }: { lesson: Lesson; kind: KindSpec; versions: Lesson[] }) {
  const { query, setQuery } = useAddress();
  const { corrections, fixed, broken, recurrence } = lesson.replay;
  const all = [
    ["evidence", recurrence ? "Instructions" : "Corrections", corrections],
    ["fixed", "Fixes", fixed],
    ["broken", "Breaks", broken],
    ["versions", "Versions", versions.length],
  ] as const;
  const tabs = all.filter(([tab]) => !recurrence || (tab !== "fixed" && tab !== "broken"));
  const [open] = tabs.find(([tab]) => tab === query.tab) ?? all[0];
  return (
    <section aria-label="Evidence and versions">
      <div className="ovr-tabs">
        {tabs.map(([tab, name, count]) => (
          <button
            key={tab}
            type="button"
            aria-pressed={tab === open}
            onClick={() => setQuery({ tab, offset: undefined })}
          >
            {name} <span className="ovr-muted">{count.toLocaleString("en")}</span>
          </button>
        ))}
      </div>
      {open === "versions" ? (
        <Versions versions={versions} shown={lesson.version} />
      ) : (
        <PastDecisions key={open} lesson={lesson} kind={kind} outcome={open} />
      )}
    </section>
  );
}
