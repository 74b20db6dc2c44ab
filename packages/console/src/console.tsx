import type { Lesson } from "@overrule/core";
import { useState } from "react";
import { ApiProvider, useRoute } from "./api.tsx";
import { LessonBrowser } from "./lessons/lesson-browser.tsx";
import { Loaded } from "./loaded.tsx";
import { Corrections } from "./traces/corrections.tsx";

const SHELVES = {
  Inbox: "When someone overrides the agent and says why, a lesson appears here within seconds.",
  Active: "Approve a lesson in the inbox, and the agent reads it on the next matching case.",
  Closed: "Lessons that were rejected or withdrawn stay here.",
};
type Shelf = keyof typeof SHELVES;

const shelfOf = ({ status }: Lesson): Shelf =>
  status === "proposed" ? "Inbox" : status === "active" ? "Active" : "Closed";

/** The review UI. The signed-in person needs the role `reviewer`. */
export function Console({ endpoint }: { endpoint: string }) {
  return (
    <ApiProvider endpoint={endpoint}>
      <div className="ovr ovr-console">
        <Screens />
      </div>
    </ApiProvider>
  );
}

function Screens() {
  const [screen, setScreen] = useState<Shelf | "Corrections">("Inbox");
  return (
    <Loaded query={useRoute("GET /v1/lessons", {})}>
      {({ lessons }) => {
        const on = (shelf: string) => lessons.filter((lesson) => shelfOf(lesson) === shelf);
        return (
          <>
            <nav className="ovr-tabs" aria-label="Review">
              {[...(Object.keys(SHELVES) as Shelf[]), "Corrections" as const].map((name) => (
                <button key={name} type="button" aria-current={name === screen} onClick={() => setScreen(name)}>
                  {name} {on(name).length > 0 && <span className="ovr-badge">{on(name).length}</span>}
                </button>
              ))}
            </nav>
            {screen === "Corrections" ? (
              <Corrections />
            ) : (
              <LessonBrowser key={screen} lessons={on(screen)} whenEmpty={SHELVES[screen]} />
            )}
          </>
        );
      }}
    </Loaded>
  );
}
