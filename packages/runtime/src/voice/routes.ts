import { OverruleError } from "@overrule/core";
import type { Handlers } from "../context.ts";
import { requireSignedIn } from "../privacy/consent.ts";

export const transcriptionRoutes: Handlers<"transcriptions"> = {
  "POST /v1/transcriptions": async ({ caller, transcriber }, { audio, ...expected }) => {
    requireSignedIn(caller, expected);
    if (!transcriber)
      throw new OverruleError(
        409,
        "no_transcription",
        "No transcription model is set. Give `transcription` to `createOverrule`.",
      );
    return { text: await transcriber(caller, Buffer.from(audio.join(""), "base64")) };
  },
};
