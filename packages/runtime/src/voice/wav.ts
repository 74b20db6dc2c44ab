import { RECORDING_SAMPLE_RATE } from "@overrule/client";

const PCM = 1;
const BYTES_PER_SAMPLE = 2;

/** The length of a 16-bit mono WAV file at 16 kHz, in seconds. Undefined for any other file. */
export function wavSeconds(file: Buffer) {
  const tagAt = (offset: number) => file.toString("latin1", offset, offset + 4);
  if (tagAt(0) !== "RIFF" || tagAt(8) !== "WAVE") return undefined;
  let isSupported = false;
  for (let at = 12; at + 8 <= file.length; ) {
    // The header's own length is not trusted, since a streaming encoder leaves it unset.
    if (tagAt(at) === "data")
      return isSupported ? (file.length - at - 8) / BYTES_PER_SAMPLE / RECORDING_SAMPLE_RATE : undefined;
    if (tagAt(at) === "fmt " && at + 24 <= file.length)
      isSupported =
        file.readUInt16LE(at + 8) === PCM &&
        file.readUInt16LE(at + 10) === 1 &&
        file.readUInt32LE(at + 12) === RECORDING_SAMPLE_RATE &&
        file.readUInt16LE(at + 22) === BYTES_PER_SAMPLE * 8;
    const size = file.readUInt32LE(at + 4);
    at += 8 + size + (size % 2);
  }
  return undefined;
}
