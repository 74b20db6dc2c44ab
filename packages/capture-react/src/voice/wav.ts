import { RECORDING_PART_LENGTH, RECORDING_SAMPLE_RATE } from "@overrule/client";

const HEADER_BYTES = 44;

/** Encodes mono samples between -1 and 1 as a 16-bit WAV file. */
export function encodeWav(samples: Float32Array) {
  const file = new Uint8Array(HEADER_BYTES + samples.length * 2);
  const view = new DataView(file.buffer);
  const tags = { 0: "RIFF", 8: "WAVEfmt ", 36: "data" };
  for (const [offset, tag] of Object.entries(tags)) file.set(new TextEncoder().encode(tag), Number(offset));
  view.setUint32(4, file.length - 8, true);
  view.setUint32(16, 16, true); // The length of the format chunk
  view.setUint16(20, 1, true); // PCM
  view.setUint16(22, 1, true); // Channels
  view.setUint32(24, RECORDING_SAMPLE_RATE, true);
  view.setUint32(28, RECORDING_SAMPLE_RATE * 2, true); // Bytes a second
  view.setUint16(32, 2, true); // Bytes a sample
  view.setUint16(34, 16, true); // Bits a sample
  view.setUint32(40, samples.length * 2, true);
  for (const [index, sample] of samples.entries())
    view.setInt16(HEADER_BYTES + index * 2, Math.max(-1, Math.min(1, sample)) * 0x7fff, true);
  return file;
}

/** A file as base64, in parts that the API accepts. */
export function base64Parts(file: Uint8Array) {
  const bytesPerPart = (RECORDING_PART_LENGTH / 4) * 3;
  return Array.from({ length: Math.ceil(file.length / bytesPerPart) }, (_, part) => {
    const bytes = file.subarray(part * bytesPerPart, (part + 1) * bytesPerPart);
    return btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  });
}
