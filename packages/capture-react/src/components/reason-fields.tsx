import { MAX_TEXT_LENGTH } from "@overrule/core";
import type { Why } from "@overrule/events";
import { type FormEvent, useId } from "react";
import { Button } from "./button.tsx";
import { useStrings } from "./strings.ts";

/** A recent reason is among a form's values only if its button submitted the form. */
const whyIn = (form: FormData) => ({
  reason: String(form.get("recent") ?? form.get("reason") ?? ""),
  oneOff: form.has("oneOff"),
});

/** The submitted form's values, with the button that submitted it. */
export function submitted(event: FormEvent<HTMLFormElement>) {
  event.preventDefault();
  const form = new FormData(event.currentTarget, (event.nativeEvent as SubmitEvent).submitter);
  return { form, why: whyIn(form) };
}

/** What a form's reason fields hold so far. */
export const typedIn = (element: HTMLFormElement): Why => whyIn(new FormData(element));

interface Props {
  question: string;
  recent: readonly string[];
  /** What was typed before a reload. */
  restored?: Why;
  /** Where nothing is captured, the reason is for the agent alone, and "just this once" means nothing. */
  hidesOneOff?: boolean;
}

/** A reason to type or to pick. Picking one submits the form around it. */
export function ReasonFields({ question, recent, restored, hidesOneOff }: Props) {
  const strings = useStrings();
  const id = useId();
  return (
    <>
      {/* Enter presses a form's first submit button, which must not be a recent reason. */}
      <button type="submit" hidden />
      <label htmlFor={id}>{question}</label>
      <input
        key={restored?.reason}
        id={id}
        name="reason"
        className="ovr-input"
        autoComplete="off"
        maxLength={MAX_TEXT_LENGTH}
        defaultValue={restored?.reason}
      />
      {!hidesOneOff && (
        <label className="ovr-check">
          <input
            key={String(restored?.oneOff)}
            type="checkbox"
            // biome-ignore lint/a11y/useAriaPropsForRole: a checkbox gives the switch its state
            role="switch"
            name="oneOff"
            defaultChecked={restored?.oneOff}
          />{" "}
          {strings.oneOff}
        </label>
      )}
      {recent.length > 0 && (
        <fieldset className="ovr-recent">
          <legend className="ovr-eyebrow">{strings.recentReasons}</legend>
          {recent.map((reason) => (
            <Button key={reason} type="submit" name="recent" value={reason}>
              {reason}
            </Button>
          ))}
        </fieldset>
      )}
    </>
  );
}
