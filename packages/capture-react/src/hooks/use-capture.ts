import { isCapturing, NOT_STARTED } from "../delivery/uploader.ts";
import { useRecorded, useRecorder } from "../provider.tsx";

/** Exactly what will be sent, what is waiting and why, and what went last. */
export function useCapture() {
  const recorder = useRecorder();
  const started = useRecorded(({ changes }) => changes());
  const { consent, declined, ...delivery } = started ? recorder.uploader.delivery() : NOT_STARTED;
  const capturing = isCapturing(consent);
  return {
    ...delivery,
    capturing,
    /** For each undecided case on screen, the trace so far. The decision and its reason will be added. */
    previews: capturing ? recorder.previews() : [],
  };
}
