import { MAX_NOTE_LENGTH, OverruleError } from "@overrule/core";
import { type FormEvent, type KeyboardEvent, useContext, useId, useLayoutEffect, useRef, useState } from "react";
import { type CopilotKitCore, findCopilotKit } from "../approvals/frameworks.ts";
import { Button } from "../components/button.tsx";
import { useRecorder } from "../provider.tsx";
import { DictationContext } from "../voice/dictation-context.ts";
import { InstructionList } from "./instruction-list.tsx";
import { useChatStrings } from "./strings.ts";
import { type TeachOptions, useTeachIn } from "./use-teach.ts";

/** Goes under one of the agent's replies. Staff teach the agent with it, and see what became of what they taught. */
export function Teach(options: TeachOptions) {
  const strings = useChatStrings();
  const { onError } = useRecorder();
  const Dictation = useContext(DictationContext);
  const region = useRef<HTMLDivElement>(null);
  const id = useId();
  const [copilotKit, setCopilotKit] = useState<CopilotKitCore>();
  const { mayTeach, instructions, request, hasEarlierRequest, teach } = useTeachIn(options, copilotKit);
  const [state, setState] = useState<"closed" | "open" | "sending">("closed");
  const [problem, setProblem] = useState<string>();
  const wasOpened = useRef(false);
  const isOpen = state !== "closed";

  // The control that had the focus has just been replaced.
  useLayoutEffect(() => {
    if (wasOpened.current) region.current?.querySelector<HTMLElement>(isOpen ? "textarea" : "button")?.focus();
  }, [isOpen]);
  if (!mayTeach) return null;

  function open() {
    wasOpened.current = true;
    if (region.current) setCopilotKit(findCopilotKit(region.current));
    setProblem(undefined);
    setState("open");
  }

  async function submit(event: FormEvent<HTMLFormElement>) {
    event.preventDefault();
    const text = String(new FormData(event.currentTarget).get("instruction")).trim();
    if (!text || state === "sending") return;
    setProblem(undefined);
    setState("sending");
    try {
      await teach(text);
      setState("closed");
    } catch (error) {
      const isQuoted = OverruleError.is(error) && error.code === "not_own_words";
      if (!isQuoted) onError(error);
      setProblem(isQuoted ? strings.notOwnWords : strings.failed);
      setState("open");
    }
  }

  function submitOnEnter(event: KeyboardEvent<HTMLTextAreaElement>) {
    if (event.key !== "Enter" || event.shiftKey || event.nativeEvent.isComposing) return;
    event.preventDefault();
    event.currentTarget.form?.requestSubmit();
  }

  return (
    <div ref={region} className="ovr ovr-teach ovr-stack">
      <div role="status" className="ovr-stack">
        <InstructionList instructions={instructions} />
      </div>
      {isOpen ? (
        <form className="ovr-card" onSubmit={submit} onKeyDown={({ key }) => key === "Escape" && setState("closed")}>
          <label htmlFor={id}>{strings.teachQuestion}</label>
          <textarea
            id={id}
            name="instruction"
            className="ovr-input"
            rows={2}
            required
            maxLength={MAX_NOTE_LENGTH}
            aria-describedby={`${id}-kept`}
            onKeyDown={submitOnEnter}
          />
          {Dictation && <Dictation inputId={id} />}
          <p id={`${id}-kept`} className="ovr-eyebrow">
            {strings.teachKept(request(), hasEarlierRequest())}
          </p>
          {problem && <p role="alert">{problem}</p>}
          <div className="ovr-actions">
            <Button type="submit" data-primary aria-disabled={state === "sending"}>
              {strings.sendTeaching}
            </Button>
            <Button onClick={() => setState("closed")}>{strings.back}</Button>
          </div>
        </form>
      ) : (
        <div>
          <Button className="ovr-link" onClick={open}>
            {strings.teach}
          </Button>
        </div>
      )}
    </div>
  );
}
