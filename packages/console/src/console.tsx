import type { Lesson } from "@overrule/core";
import { useState } from "react";
import { ApiProvider, useRoute } from "./api.tsx";
import { Loaded } from "./loaded.tsx";
import { Shelf } from "./shelf.tsx";
import { Corrections } from "./traces/corrections.tsx";

const SHELVES = {
  Inbox: "When someone overrides the agent and says why, a lesson or a flag appears here within seconds.",
  Active: "Approve a lesson in the inbox, and the agent reads it on the next matching case.",
  Closed: "Lessons that were rejected, withdrawn, suspended or replaced stay here.",
};
type ShelfName = keyof typeof SHELVES;

const shelfOf = ({ status }: Lesson): ShelfName =>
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
  const [screen, setScreen] = useState<ShelfName | "Corrections">("Inbox");
  const flags = useRoute("GET /v1/flags", {}).data?.flags ?? [];
  return (
    <Loaded query={useRoute("GET /v1/lessons", {})}>
      {({ lessons }) => {
        const on = (shelf: string) => lessons.filter((lesson) => shelfOf(lesson) === shelf);
        const flagsOn = (shelf: string) => (shelf === "Inbox" ? flags : []);
        const countOn = (shelf: string) => on(shelf).length + flagsOn(shelf).length;
        return (
          <>
            <nav className="ovr-tabs" aria-label="Review">
              {[...(Object.keys(SHELVES) as ShelfName[]), "Corrections" as const].map((name) => (
                <button key={name} type="button" aria-current={name === screen} onClick={() => setScreen(name)}>
                  {name} {countOn(name) > 0 && <span className="ovr-badge">{countOn(name)}</span>}
                </button>
              ))}
            </nav>
            {screen === "Corrections" ? (
              <Corrections />
            ) : (
              <Shelf key={screen} lessons={on(screen)} flags={flagsOn(screen)} whenEmpty={SHELVES[screen]} />
            )}
          </>
        );
      }}
    </Loaded>
  );
}
