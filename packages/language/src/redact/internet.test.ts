import { expect, it } from "vitest";
import { redact } from "./redact.ts";

it.each([
  ["cc @jsmith on these", "cc @[name] on these"],
  ["ask (@anna.k_92), then @Bo-Lin.", "ask (@[name]), then @[name]."],
  ["tell @here and @support-team", "tell @here and @support-team"],
  ["pin @types/node, 3 @ 5 each, due @5pm", "pin @types/node, 3 @ 5 each, due @5pm"],
])("redacts a mention of a person: %s", (text, redacted) => {
  expect(redact(text, [])).toBe(redacted);
});
