import { expect, it } from "vitest";
import { templateOf } from "./request-template.ts";

const wrapped = (body) => `You sort mail. Pick a desk.\nSubject: ${body}\nAnswer in one word.`;

it("removes the boilerplate that requests share, wherever it stands", () => {
  const template = templateOf(["Lost key", "Broken lift. Third floor", "Rent is wrong"].map(wrapped));
  expect(template.text).toBe("You sort mail. Pick a desk. Subject: Answer in one word.");
  expect(template.removeFrom(wrapped("No heating. Since Monday"))).toBe("No heating. Since Monday");
  expect(template.removeFrom("Pick a desk.")).toBe("Pick a desk.");
  expect([template.isIn(wrapped("Noise")), template.isIn("Noise")]).toEqual([true, false]);
});

it("finds none in two requests, in copies of one, or in a sentence that only some have", () => {
  const late = ["Where is it? Order 1", "Where is it? Order 2", "Where is it? Order 3", "Cancel it", "Resend it"];
  for (const requests of [["a", "b"].map(wrapped), ["a", "a", "a"].map(wrapped), late])
    expect(templateOf(requests).text).toBe("");
});
