import type { RouteOutput } from "@overrule/client";
import { useEffect, useState } from "react";
import { useRoute } from "../api.tsx";

const TYPING_PAUSE_MS = 300;

/** What the runtime makes of a schedule, once typing pauses. It has no `timing` while that would be of older text. */
export function usePreview(when: string, timeZone: string, enabled: boolean) {
  const [asked, setAsked] = useState({ when, timeZone });
  useEffect(() => {
    const timer = setTimeout(() => setAsked({ when, timeZone }), TYPING_PAUSE_MS);
    return () => clearTimeout(timer);
  }, [when, timeZone]);
  const isComplete = asked.when.trim() !== "" && asked.timeZone !== "";
  const { data, error } = useRoute("GET /v1/schedules/preview", asked, {
    every: false,
    enabled: enabled && isComplete,
  });
  const isCurrent = asked.when === when && asked.timeZone === timeZone;
  return isCurrent ? { timing: data, error } : { timing: undefined, error: null };
}

export function ReadBack({ timing }: { timing?: RouteOutput<"GET /v1/schedules/preview"> }) {
  const format = new Intl.DateTimeFormat("en-GB", {
    timeZone: timing?.timeZone,
    weekday: "short",
    day: "numeric",
    month: "short",
    hour: "2-digit",
    minute: "2-digit",
  });
  return (
    <output aria-label="Understood as">
      {timing && (
        <>
          {timing.words}
          <br />
          <span className="ovr-muted">
            Next: {timing.next.map((time) => format.format(new Date(time))).join(" · ")}
          </span>
        </>
      )}
    </output>
  );
}
