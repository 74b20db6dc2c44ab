import { expect, it } from "vitest";
import { asName, nameSchema } from "./names.ts";

it("reads as a name exactly what the schema takes", () => {
  const values = ["a", "a\nb", "", "a\0", "\ud83d", "😀".repeat(256), "a".repeat(256), "a".repeat(257), 1, null];
  expect(values.map(asName)).toEqual(values.map((value) => nameSchema.safeParse(value).data));
});
