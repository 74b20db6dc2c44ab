import { once } from "node:events";
import { MAX_RECORDING_SECONDS, type Transcription } from "@overrule/client";
import { MAX_INSTRUCTION_LENGTH, OverruleError } from "@overrule/core";
import { RateLimiterMemory, type RateLimiterRes } from "rate-limiter-flexible";
import { TooManyRequests } from "../access/rate-limit.ts";
import type { Caller } from "../context.ts";
import { logFailure } from "../log.ts";
import { wavSeconds } from "./wav.ts";

/** Each transcription costs the host money or processor time. */
const MAX_PER_MINUTE = 20;
const TIMEOUT_MS = 60_000;

export type Transcriber = ReturnType<typeof createTranscriber>;

/** Checks a recording and hands it to the host's model. The audio and the text are neither stored nor logged. */
export function createTranscriber(model: Transcription) {
  if (typeof model !== "function" && typeof model?.doGenerate !== "function")
    throw new Error('`transcription` must be a function, or a model such as `openai.transcription("whisper-1")`.');
  const limiter = new RateLimiterMemory({ points: MAX_PER_MINUTE, duration: 60 });

  async function transcribe(audio: Uint8Array, abortSignal: AbortSignal) {
    const recording = { audio, mediaType: "audio/wav" as const, abortSignal };
    const text = typeof model === "function" ? await model(recording) : (await model.doGenerate(recording)).text;
    return text.replace(/\s+/g, " ").trim().slice(0, MAX_INSTRUCTION_LENGTH);
  }

  return async ({ tenant, session, key }: Caller, audio: Buffer) => {
    const seconds = wavSeconds(audio);
    if (!seconds)
      throw new OverruleError(422, "invalid_input", "audio: Send a 16-bit mono WAV file at 16 kHz.", "audio");
    if (seconds > MAX_RECORDING_SECONDS)
      throw new OverruleError(
        413,
        "too_large",
        `audio: It is over the limit of ${MAX_RECORDING_SECONDS} seconds.`,
        "audio",
      );
    await limiter.consume(JSON.stringify([tenant, session?.person, key])).catch(({ msBeforeNext }: RateLimiterRes) => {
      throw new TooManyRequests(`${MAX_PER_MINUTE} recordings a minute`, Math.ceil(msBeforeNext / 1000));
    });

    const timeout = new AbortController();
    const timer = setTimeout(() => timeout.abort(), TIMEOUT_MS);
    const late = once(timeout.signal, "abort").then(() => Promise.reject(timeout.signal.reason));
    try {
      // A copy, because a small Buffer shares its memory with others.
      return await Promise.race([transcribe(new Uint8Array(audio), timeout.signal), late]);
    } catch (error) {
      logFailure("The transcription model failed", error);
      throw new OverruleError(
        502,
        "transcription_failed",
        "The transcription model failed. The server's log has the cause.",
      );
    } finally {
      clearTimeout(timer);
    }
  };
}
