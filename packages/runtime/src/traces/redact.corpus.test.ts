import { existsSync, readFileSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { redact } from "./redact.ts";

const FILE = "../shared/pii/texts.jsonl";
const isAbsent = !existsSync(FILE);
if (isAbsent) console.warn(`Skipping redaction of the labelled texts: ${FILE} is absent.`);

describe.skipIf(isAbsent)("redact, on Presidio's labelled texts", () => {
  const lines = isAbsent ? [] : readFileSync(FILE, "utf8").trim().split("\n");
  const texts = lines.map((line) => JSON.parse(line));
  const CERTAIN = ["EMAIL_ADDRESS", "CREDIT_CARD", "IBAN_CODE", "US_SSN", "IP_ADDRESS"];
  const valuesOf = ({ spans }, type) => spans.filter((span) => span.type === type).map(({ value }) => value);
  const all = (type) => texts.flatMap((entry) => valuesOf(entry, type));
  const left = (type, namesOf = (_) => []) =>
    texts.flatMap((entry) =>
      valuesOf(entry, type).filter((value) => redact(entry.text, namesOf(entry)).includes(value)),
    );

  it.each(CERTAIN)("takes out every %s", (type) => {
    expect(all(type)).not.toEqual([]);
    expect(left(type)).toEqual([]);
  });

  it("takes out at least 85% of phone numbers", () => {
    expect(left("PHONE_NUMBER").length / all("PHONE_NUMBER").length).toBeLessThanOrEqual(0.15);
  });

  it("takes out every name that it is given", () => {
    expect(left("PERSON", (entry) => valuesOf(entry, "PERSON"))).toEqual([]);
  });

  it("changes no text that has none of these, whatever addresses and dates it has", () => {
    const redacted = [...CERTAIN, "PHONE_NUMBER", "US_DRIVER_LICENSE"];
    const others = texts.filter(({ spans }) => !spans.some(({ type }) => redacted.includes(type)));
    expect(others).not.toEqual([]);
    expect(others.filter(({ text }) => redact(text) !== text)).toEqual([]);
  });
});
