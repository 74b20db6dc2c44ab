import { expect, it } from "vitest";
import { lessonsApi } from "./lessons.ts";

const read = (rest) =>
  lessonsApi["POST /v1/lessons"].input.safeParse({
    kind: "expense",
    lesson: { trigger: [], action: { decision: "pay" }, ...rest },
  });

it("refuses a lesson with a mistyped field", () => {
  expect(read({ exception: [] }).error.issues).toMatchObject([{ path: ["lesson", "exception"] }]);
});

it("takes a lesson back as it was read, and keeps only its content", () => {
  expect(read({ id: "L1", status: "active", text: "Pay" }).data).toEqual(read({}).data);
});
