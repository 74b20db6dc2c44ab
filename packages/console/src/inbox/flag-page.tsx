import { FLAG_REMEDIES, OverruleError } from "@overrule/core";
import { counted } from "@overrule/language";
import { useEffect, useState } from "react";
import { useRoute } from "../api.tsx";
import { DecisionList } from "../lessons/decision-list.tsx";
import { go, href } from "../shell/address.ts";
import { useToast } from "../shell/toasts.tsx";
import { Button } from "../ui/button.tsx";
import { Loaded, Notice } from "../ui/loaded.tsx";
import { Dismiss } from "./dismiss.tsx";
import { NEEDS, NeedBadge } from "./needs.tsx";

export function FlagPage({ id, onDecided, onSettled }: { id: string; onDecided: () => void; onSettled?: () => void }) {
  const query = useRoute("GET /v1/flags/{id}", { id });
  const isSettled = OverruleError.is(query.error) && query.error.code === "unknown_flag";
  useEffect(() => {
    if (isSettled) onSettled?.();
  }, [isSettled, onSettled]);
  const [isAsking, ask] = useState(false);
  const toast = useToast();
  function onSuccess() {
    toast("Dismissed until more decisions are behind it");
    ask(false);
    onDecided();
  }
  if (isSettled) return <Notice title="This no longer needs you">Newer decisions or a lesson have settled it.</Notice>;
  return (
    <Loaded query={query}>
      {({ flag, kind, lesson, traces }) => (
        <article aria-label={NEEDS[flag.type][0]}>
          <div className="ovr-bar">
            <div className="ovr-actions">
              <NeedBadge type={flag.type} />
              <span className="ovr-muted">
                {counted(flag.count, "decision")} · {flag.kind}
              </span>
            </div>
            <div className="ovr-actions">
              <Button shortcut="r" onClick={() => ask(true)}>
                Dismiss
              </Button>
              {(flag.type === "disagreement" || flag.type === "ambiguous") && (
                <Button
                  primary
                  shortcut="e"
                  onClick={() => go(href(["lessons", "new"], { kind: flag.kind, flag: id, from: "inbox" }))}
                >
                  Write the lesson
                </Button>
              )}
            </div>
          </div>
          <div className="ovr-page">
            <header>
              <h2>{flag.message}</h2>
              <p className="ovr-muted">{FLAG_REMEDIES[flag.type]}</p>
            </header>
            {traces.length > 0 && (
              <section aria-label="The decisions behind it">
                <h3>The decisions behind it {flag.count > traces.length && `(the newest ${traces.length})`}</h3>
                <DecisionList kind={kind} traces={traces} lesson={lesson} />
              </section>
            )}
          </div>
          {isAsking && <Dismiss flag={flag} onDone={onSuccess} onClose={() => ask(false)} />}
        </article>
      )}
    </Loaded>
  );
}
