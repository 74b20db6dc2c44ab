import { MAX_RECORDING_SECONDS, RECORDING_SAMPLE_RATE } from "@overrule/client";

/** Below this peak, a recording is silence, for which speech models invent words. */
const MIN_PEAK = 0.01;

/** Browsers offer the microphone only over HTTPS and on localhost. */
export const canRecord = () =>
  !!globalThis.navigator?.mediaDevices?.getUserMedia && typeof MediaRecorder === "function";

/**
 * Records until `stop` aborts or the time limit is reached, and gives mono samples at 16 kHz, or undefined for silence.
 * The audio stays in memory, and the microphone is released as soon as the recording ends.
 */
export async function record(stop: AbortSignal, onStart: () => void) {
  const stream = await navigator.mediaDevices.getUserMedia({ audio: true });
  const chunks: Blob[] = [];
  let timer: ReturnType<typeof setTimeout> | undefined;
  try {
    // The form may have closed while the browser was asking for permission.
    if (stop.aborted) return undefined;
    const recorder = new MediaRecorder(stream);
    await new Promise((resolve) => {
      recorder.ondataavailable = ({ data }) => chunks.push(data);
      recorder.onstop = resolve;
      recorder.start();
      stop.addEventListener("abort", () => recorder.stop());
      timer = setTimeout(() => recorder.stop(), MAX_RECORDING_SECONDS * 1000);
      onStart();
    });
  } finally {
    clearTimeout(timer);
    for (const track of stream.getTracks()) track.stop();
  }

  // Each browser records in its own format. Decoding resamples it to the context's rate.
  const context = new OfflineAudioContext(1, 1, RECORDING_SAMPLE_RATE);
  // A recording that was stopped at once has no frame to decode.
  const audio = await context.decodeAudioData(await new Blob(chunks).arrayBuffer()).catch(() => undefined);
  const samples = audio?.getChannelData(0).subarray(0, MAX_RECORDING_SECONDS * RECORDING_SAMPLE_RATE);
  return samples?.some((sample) => Math.abs(sample) >= MIN_PEAK) ? samples : undefined;
}
