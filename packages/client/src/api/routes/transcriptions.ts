import { signedInSchema } from "@overrule/core";
import { z } from "zod";
import { RECORDING_PART_LENGTH } from "../../recording.ts";
import { route } from "../route.ts";

export const transcriptionsApi = {
  "POST /v1/transcriptions": route(
    "Turn a short recording into text with the host's transcription model. Neither is stored",
    ["capture"],
    signedInSchema.partial().extend({
      /** A 16-bit mono WAV file at 16 kHz, of at most 60 seconds, as base64 that is split into parts. */
      audio: z.array(z.string().max(RECORDING_PART_LENGTH)).min(1).max(3),
    }),
    z.object({ text: z.string() }),
  ),
};
