import { expect, it } from "vitest";
import { redact } from "./redact.ts";

const lines = (text: string) => text.trim().split(/\n\s*/);

/** Each line marks what must go as «value», and nothing else in it may change. */
export function itReplaces(label: string, marked: string, names: string[] = []) {
  it.each(lines(marked))(`puts [${label}] in: %s`, (line) => {
    expect(redact(line.replace(/[«»]/g, ""), names)).toBe(line.replace(/«.*?»/g, `[${label}]`));
  });
}

export function itKeeps(texts: string) {
  it.each(lines(texts))("leaves alone: %s", (text) => {
    expect(redact(text)).toBe(text);
  });
}
