import { createReadStream } from "node:fs";
import { open, stat } from "node:fs/promises";
import { pipeline } from "node:stream";
import { createGunzip } from "node:zlib";
import { getBOMEncoding, normalizeEncoding, TextDecoder } from "@exodus/bytes/encoding.js";
import { quoted } from "../import/findings.ts";

/** The text of one JSON value and its starting line, or why it could not be read. */
export type JsonText = { line: number } & ({ text: string; problem?: never } | { problem: string; text?: never });

const MAX_VALUE_MB = 20;
const MAX_LENGTH = MAX_VALUE_MB * 2 ** 20;

async function bytesOf(file: string): Promise<AsyncIterable<Buffer>> {
  const found = await stat(file).catch((error) => {
    throw error.code === "ENOENT" ? new Error(`There is no file ${file}.`) : error;
  });
  if (found.isDirectory()) throw new Error(`${file} is a folder. Name a file in it.`);
  if (!found.isFile()) throw new Error(`${file} is no regular file, and it must be read twice. Save it to a file.`);
  const handle = await open(file);
  const { buffer } = await handle.read(Buffer.alloc(2), 0, 2, 0).finally(() => handle.close());
  const bytes = createReadStream(file);
  return buffer.readUInt16BE() === 0x1f8b ? pipeline(bytes, createGunzip(), () => {}) : bytes;
}

/**
 * Splits streamed text into JSON values: either one per line, or pretty-printed and possibly in an
 * array.
 */
class Splitter {
  #line = 1;
  #start = 1;
  #held = "";
  #isTooLong = false;
  #isByLine: boolean | undefined;
  #undecided = "";
  #depth = 0;
  #inString = false;
  #isEscaped = false;

  *push(piece: string, isLast = false): Generator<JsonText> {
    let text = piece;
    if (this.#isByLine === undefined) {
      text = this.#undecided += piece;
      if (!isLast && text.trim().length < 16) return;
      this.#isByLine = !/^\s*(?:\[\s*[{\]]|\{[ \t]*[\r\n])/.test(text);
    }
    yield* this.#isByLine ? this.#byLine(text) : this.#byBraces(text);
    if (isLast) yield* this.#take();
  }

  #hold(text: string) {
    this.#isTooLong ||= this.#held.length + text.length > MAX_LENGTH;
    this.#held = this.#isTooLong ? "" : this.#held + text;
  }

  *#take(): Generator<JsonText> {
    const [line, text] = [this.#start, this.#held.trim()];
    if (this.#isTooLong) yield { line, problem: `it is over the limit of ${MAX_VALUE_MB} MB` };
    else if (text !== "") yield { line, text };
    [this.#held, this.#isTooLong] = ["", false];
  }

  *#byLine(text: string) {
    // A piece may end between the two characters of a Windows line break.
    const lines = (this.#isEscaped ? text.replace(/^\n/, "") : text).split(/\r\n?|\n/);
    this.#isEscaped = text.endsWith("\r");
    for (const [index, line] of lines.entries()) {
      if (index > 0) {
        yield* this.#take();
        this.#start = ++this.#line;
      }
      this.#hold(line);
    }
  }

  *#byBraces(text: string) {
    let from = 0;
    for (let at = 0; at < text.length; at++) {
      const character = text[at];
      if (character === "\n") {
        this.#line++;
        this.#inString = false;
      }
      if (this.#isEscaped) this.#isEscaped = false;
      else if (this.#inString) [this.#isEscaped, this.#inString] = [character === "\\", character !== '"'];
      else if (character === '"') this.#inString = true;
      else if (character === "{" && this.#depth++ === 0) [from, this.#start] = [at, this.#line];
      else if (character === "}" && this.#depth > 0 && --this.#depth === 0) {
        this.#hold(text.slice(from, at + 1));
        yield* this.#take();
      }
    }
    if (this.#depth > 0) this.#hold(text.slice(from));
  }
}

/** The JSON values of a file, one at a time. It may be gzipped, and a byte order mark names its encoding. */
export async function* jsonTexts(file: string, encoding = "utf-8"): AsyncGenerator<JsonText> {
  if (!normalizeEncoding(encoding))
    throw new Error(`There is no encoding ${quoted(encoding)}. Name one such as windows-1252, shift_jis or utf-16le.`);
  const splitter = new Splitter();
  let decoder: InstanceType<typeof TextDecoder> | undefined;
  let strict: InstanceType<typeof TextDecoder> | undefined;
  // U+FFFD marks bytes that failed to decode, unless the file really contains that character.
  const checked = (value: JsonText): JsonText =>
    (!strict && value.text?.includes("\uFFFD")) || value.text?.slice(0, 8).includes("\0")
      ? { line: value.line, problem: `it is not ${encoding} text. Name its encoding, as in --encoding windows-1252` }
      : value;

  for await (const bytes of await bytesOf(file)) {
    if (!decoder) {
      const label = getBOMEncoding(bytes) ?? encoding;
      [decoder, strict] = [new TextDecoder(label), new TextDecoder(label, { fatal: true })];
    }
    try {
      strict?.decode(bytes, { stream: true });
    } catch {
      strict = undefined;
    }
    for (const value of splitter.push(decoder.decode(bytes, { stream: true }))) yield checked(value);
  }
  for (const value of splitter.push(decoder?.decode() ?? "", true)) yield checked(value);
}
