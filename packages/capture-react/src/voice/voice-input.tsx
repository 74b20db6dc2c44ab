import { MAX_RECORDING_SECONDS } from "@overrule/client";
import { type ReactNode, useState } from "react";
import { Button } from "../components/button.tsx";
import { useStrings } from "../components/strings.ts";
import { DictationContext } from "./dictation-context.ts";
import { type DictationProblem, useDictation } from "./use-dictation.ts";

const PROBLEMS = {
  denied: "The microphone is blocked. Allow it in your browser’s settings for this site, or type instead.",
  "no-microphone": "No microphone can be used. Connect one, or type instead.",
  silence: "Nothing was heard. Try again, or type instead.",
  failed: "That could not be turned into text. Try again, or type instead.",
};

const ENGLISH = {
  speak: "Speak",
  stopSpeaking: "Stop",
  discardRecording: "Discard",
  askingForMicrophone: "Waiting for the microphone…",
  recording: (seconds: number) => `Recording, for up to ${seconds} seconds. The audio is not kept.`,
  transcribing: "Turning it into text…",
  checkTranscript: "Check the text before you send it.",
  dictationProblem: (problem: DictationProblem) => PROBLEMS[problem],
};

export type VoiceStrings = typeof ENGLISH;

/** Appends the transcript to a field of the kit's forms, where the person corrects it. It submits nothing. */
function Dictation({ inputId }: { inputId: string }) {
  const strings = { ...ENGLISH, ...useStrings() };
  const [hasText, setHasText] = useState(false);
  const { isSupported, status, problem, start, stop, cancel } = useDictation((text) => {
    const field = document.getElementById(inputId) as HTMLInputElement | HTMLTextAreaElement | null;
    if (!field) return;
    field.value = `${field.value.trimEnd()} ${text}`.trim();
    field.dispatchEvent(new Event("input", { bubbles: true }));
    field.focus();
    setHasText(true);
  });
  if (!isSupported) return null;

  const said = {
    idle: hasText && !problem && strings.checkTranscript,
    starting: strings.askingForMicrophone,
    recording: strings.recording(MAX_RECORDING_SECONDS),
    transcribing: strings.transcribing,
  }[status];
  const isRecording = status === "recording";
  return (
    <div className="ovr-actions">
      <Button aria-disabled={status !== "idle" && !isRecording} onClick={isRecording ? stop : start}>
        {isRecording ? strings.stopSpeaking : strings.speak}
      </Button>
      {(isRecording || status === "transcribing") && (
        <Button
          className="ovr-link"
          onClick={() => {
            cancel();
            document.getElementById(inputId)?.focus();
          }}
        >
          {strings.discardRecording}
        </Button>
      )}
      <p role="status" className="ovr-eyebrow">
        {said || undefined}
      </p>
      {problem && <p role="alert">{strings.dictationProblem(problem)}</p>}
    </div>
  );
}

/** Adds a Speak button to every reason and instruction form below it. The server needs a `transcription` model. */
export const VoiceInput = ({ children }: { children?: ReactNode }) => (
  <DictationContext value={Dictation}>{children}</DictationContext>
);
