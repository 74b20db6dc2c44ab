import { readFileSync } from "node:fs";
import { expect, it } from "vitest";
import { whisper } from "../../../../test/whisper.ts";
import { createTranscriber } from "./transcriber.ts";

// The recording is synthetic, in Piper's LJSpeech voice.
it("turns speech into text with Whisper", async () => {
  const speech = readFileSync(new URL("../../../../test/never-promise-a-delivery-date.wav", import.meta.url));
  expect(await createTranscriber(whisper)({ tenant: "default" }, speech)).toMatch(
    /^never promise a delivery date\.?$/i,
  );
});
