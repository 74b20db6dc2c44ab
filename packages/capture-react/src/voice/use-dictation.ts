import { useEffect, useLayoutEffect, useRef, useState, useSyncExternalStore } from "react";
import { useRecorder } from "../provider.tsx";
import { canRecord, record } from "./microphone.ts";
import { base64Parts, encodeWav } from "./wav.ts";

export type DictationProblem = "denied" | "no-microphone" | "silence" | "failed";

const TIMEOUT_MS = 90_000;

const MICROPHONE_PROBLEMS: Record<string, DictationProblem> = {
  NotAllowedError: "denied",
  SecurityError: "denied",
  NotFoundError: "no-microphone",
  NotReadableError: "no-microphone",
  NotSupportedError: "no-microphone",
};

const noSubscription = () => () => {};

/** Records speech, and gives `onText` its transcript for the person to confirm. The audio is never stored. */
export function useDictation(onText: (text: string) => void) {
  const { client, signedIn, onError } = useRecorder();
  const [status, setStatus] = useState<"idle" | "starting" | "recording" | "transcribing">("idle");
  const [problem, setProblem] = useState<DictationProblem>();
  const running = useRef<{ stop: AbortController; cancel: AbortController }>(undefined);
  const latest = useRef(onText);
  useLayoutEffect(() => {
    latest.current = onText;
  });

  async function dictate(stop: AbortSignal, cancel: AbortSignal): Promise<DictationProblem | undefined> {
    try {
      const samples = await record(stop, () => setStatus("recording"));
      if (cancel.aborted) return undefined;
      if (!samples) return "silence";
      setStatus("transcribing");
      const signal = AbortSignal.any([cancel, AbortSignal.timeout(TIMEOUT_MS)]);
      const audio = base64Parts(encodeWav(samples));
      const { text } = await client("POST /v1/transcriptions", { ...signedIn, audio }, { signal });
      if (!text) return "silence";
      latest.current(text);
    } catch (error) {
      if (cancel.aborted) return undefined;
      const known = error instanceof DOMException ? MICROPHONE_PROBLEMS[error.name] : undefined;
      if (!known) onError(error);
      return known ?? "failed";
    }
  }

  function cancel() {
    running.current?.cancel.abort();
    running.current?.stop.abort();
  }
  useEffect(() => cancel, []);

  return {
    /** False where the browser cannot record, as over plain HTTP. */
    isSupported: useSyncExternalStore(noSubscription, canRecord, () => false),
    status,
    problem,
    /** Asks for the microphone and records, for at most 60 seconds. */
    async start() {
      if (running.current) return;
      running.current = { stop: new AbortController(), cancel: new AbortController() };
      setProblem(undefined);
      setStatus("starting");
      setProblem(await dictate(running.current.stop.signal, running.current.cancel.signal));
      running.current = undefined;
      setStatus("idle");
    },
    /** Ends the recording and has it transcribed. */
    stop: () => running.current?.stop.abort(),
    /** Discards the recording. Unmounting does the same. */
    cancel,
  };
}
