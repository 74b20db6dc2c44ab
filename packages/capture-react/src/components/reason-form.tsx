import { MAX_TEXT_LENGTH } from "@overrule/core";
import type { Why } from "@overrule/events";
import { type ComponentProps, useContext, useId } from "react";
import { useCapturing } from "../hooks/use-capturing.ts";
import { useRecorded } from "../provider.tsx";
import { DictationContext } from "../voice/dictation-context.ts";
import { Button } from "./button.tsx";
import { useStrings } from "./strings.ts";

/** A recent reason is among a form's values only if its button submitted the form. */
const whyIn = (values: FormData) => ({
  reason: (values.get("recent") ?? values.get("reason") ?? "") as string,
  oneOff: values.has("oneOff"),
  missedSteps: values.has("missed") ? (values.getAll("missed") as string[]) : undefined,
});

interface Props extends Omit<ComponentProps<"form">, "onInput" | "onSubmit"> {
  /** The kind or agent whose recent reasons are offered. */
  kind: string;
  /** The reason's label. Without it, no reason is asked for. */
  label: string | false;
  /** What was typed before a reload. */
  restored?: Why;
  error?: string;
  /** The labels of the two buttons. */
  accept: string;
  back: string;
  onInput(why: Why): void;
  onSubmit(why: ReturnType<typeof whyIn>): void;
  /** Also on Escape. */
  onBack(): void;
}

/** A form that ends with a reason to type or to pick. Picking one submits it. `children` are the fields above. */
export function ReasonForm({
  kind,
  label,
  restored,
  error,
  accept,
  back,
  onInput,
  onSubmit,
  onBack,
  children,
  ...form
}: Props) {
  const strings = useStrings();
  const id = useId();
  const Dictation = useContext(DictationContext);
  const capturing = useCapturing();
  const recent = useRecorded(({ uploader }) => uploader.recentReasons()?.[kind]);
  return (
    <form
      {...form}
      onInput={(event) => onInput(whyIn(new FormData(event.currentTarget)))}
      onSubmit={(event) => {
        event.preventDefault();
        onSubmit(whyIn(new FormData(event.currentTarget, (event.nativeEvent as SubmitEvent).submitter)));
      }}
      onKeyDown={({ key }) => key === "Escape" && onBack()}
    >
      {children}
      {label && (
        <>
          {/* Enter presses a form's first submit button, which must not be a recent reason. */}
          <button type="submit" hidden />
          <label htmlFor={id}>{label}</label>
          <input
            key={restored?.reason}
            id={id}
            name="reason"
            className="ovr-input"
            autoComplete="off"
            maxLength={MAX_TEXT_LENGTH}
            defaultValue={restored?.reason}
          />
          {Dictation && <Dictation inputId={id} />}
          {/* Where nothing is captured, the reason is for the agent alone, and "just this once" means nothing. */}
          {capturing && (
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
          {recent?.[0] && (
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
      )}
      {error && <p role="alert">{error}</p>}
      <div className="ovr-actions">
        <Button type="submit" data-primary>
          {accept}
        </Button>
        <Button onClick={onBack}>{back}</Button>
      </div>
    </form>
  );
}
