import { MockTranscriptionModelV3 } from "ai/test";
import { expect, it } from "vitest";
import { base64Parts, encodeWav } from "../../../capture-react/src/voice/wav.ts";
import { enforceJsonLimits } from "../http/json-limits.ts";
import { createTranscriber } from "./transcriber.ts";

const ada = { tenant: "default", session: { person: "ada" } };
const lasting = (seconds) => Buffer.from(encodeWav(new Float32Array(seconds * 16_000)));

it("hands an AI SDK model the kit's longest recording, whole", async () => {
  const [file, heard] = [lasting(60), []];
  const doGenerate = async (options) => heard.push(options) && { text: " Never promise\na date. " };
  const audio = base64Parts(file);
  enforceJsonLimits(JSON.stringify({ audio }));
  const transcribe = createTranscriber(new MockTranscriptionModelV3({ doGenerate }));
  expect(await transcribe(ada, Buffer.from(audio.join(""), "base64"))).toBe("Never promise a date.");
  expect([heard[0].mediaType, file.equals(heard[0].audio)]).toEqual(["audio/wav", true]);
});

it("refuses other files, long recordings and floods before the model runs", async () => {
  let runs = 0;
  const transcribe = createTranscriber(() => `${++runs}`);
  const stereo = lasting(1);
  stereo.writeUInt16LE(2, 22);
  for (const file of [Buffer.from("not audio"), stereo, lasting(1).subarray(0, 30), lasting(0)])
    await expect(transcribe(ada, file)).rejects.toMatchObject({ status: 422 });
  await expect(transcribe(ada, lasting(61))).rejects.toMatchObject({ status: 413 });
  for (let count = 0; count < 20; count++) await transcribe(ada, lasting(0.1));
  await expect(transcribe(ada, lasting(0.1))).rejects.toMatchObject({ status: 429 });
  expect(await transcribe({ ...ada, session: { person: "bo" } }, lasting(0.1))).toBe("21");
});

it("does not repeat a failed model's message, which may quote the speech", async () => {
  const transcribe = createTranscriber(() => Promise.reject(new Error("could not parse 'Greta'")));
  await expect(transcribe(ada, lasting(1))).rejects.toMatchObject({
    status: 502,
    message: expect.not.stringContaining("Greta"),
  });
});
