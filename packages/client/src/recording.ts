/** The longest recording that is transcribed. */
export const MAX_RECORDING_SECONDS = 60;
/** Recordings are 16-bit mono WAV at this rate, which is what speech models take. */
export const RECORDING_SAMPLE_RATE = 16_000;
/** A recording is sent as base64 in parts of this length, because the API limits the length of a string. */
export const RECORDING_PART_LENGTH = 1_000_000;

/** A 16-bit mono WAV file at 16 kHz. */
export interface SpeechRecording {
  audio: Uint8Array;
  mediaType: "audio/wav";
  abortSignal: AbortSignal;
}

/** A transcription model of any AI SDK provider, such as `openai.transcription("whisper-1")`, or a function. */
export type Transcription =
  | { doGenerate(recording: SpeechRecording): PromiseLike<{ text: string }> }
  | ((recording: SpeechRecording) => string | Promise<string>);
