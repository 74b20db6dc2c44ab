import type { TraceInput } from "@overrule/core";
import { useId, useRef, useState } from "react";
import { useCapture } from "../hooks/use-capture.ts";
import { Button } from "./button.tsx";
import { useStrings } from "./strings.ts";
import { TraceContents } from "./trace-contents.tsx";

const HELD = { unreachable: "unreachable", "signed-out": "signedOut", "other-person": "otherPerson" } as const;

const section = (title: string, traces: TraceInput[]) =>
  traces.map((trace) => (
    <div key={`${trace.id}:${trace.revision}`}>
      <strong>{title}</strong>
      <TraceContents trace={trace} />
    </div>
  ));

/** Says whether capture is on, and opens to show exactly what will be sent. */
export function CaptureIndicator() {
  const { capturing, held, waiting, next, previews, lastSent, refused } = useCapture();
  const strings = useStrings();
  const [open, setOpen] = useState(false);
  const button = useRef<HTMLButtonElement>(null);
  const id = useId();
  const stuck = capturing && waiting > 0 ? held : undefined;

  function closeOnEscape({ key }: { key: string }) {
    if (key !== "Escape") return;
    setOpen(false);
    button.current?.focus();
  }

  return (
    <div className="ovr ovr-capture-indicator" data-state={stuck ? "held" : capturing ? "on" : "off"}>
      <Button
        ref={button}
        aria-expanded={open}
        aria-controls={open ? id : undefined}
        onClick={() => setOpen(!open)}
        onKeyDown={closeOnEscape}
      >
        <span aria-live="polite">
          {stuck ? strings.waiting(waiting) : capturing ? strings.capturing : strings.notCapturing}
        </span>
      </Button>
      {open && (
        // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, which must be possible from the keyboard
        <section id={id} tabIndex={0} className="ovr-card" aria-label={strings.indicator} onKeyDown={closeOnEscape}>
          {stuck && <p>{strings[HELD[stuck]]}</p>}
          {refused > 0 && <p>{strings.refused(refused)}</p>}
          {section(strings.willBeSent, previews)}
          {capturing && section(strings.waitingToBeSent, next)}
          {waiting > next.length && <p>{strings.more(waiting - next.length)}</p>}
          {previews.length === 0 && (waiting === 0 || !capturing) && <p>{strings.nothingToSend}</p>}
          {lastSent && section(strings.lastSent, [lastSent])}
          {capturing && <p className="ovr-eyebrow">{strings.redacted}</p>}
        </section>
      )}
    </div>
  );
}
