import { expect, it, vi } from "vitest";
import { logFailure } from "./log.ts";

it("logs a failed query's code and constraint, and not its parameters, whichever copy of Drizzle threw it", () => {
  const write = vi.spyOn(process.stderr, "write").mockReturnValue(true);
  const cause = { code: "23514", constraint_name: "whole_nights", detail: "Failing row contains (loyal customer)" };
  const failure = { query: "insert into traces", params: ["loyal customer"], cause };
  logFailure("A request failed", Object.assign(new Error("Failed query. params: loyal customer"), failure));
  const [[line]] = write.mock.calls;
  write.mockRestore();
  expect(JSON.parse(line).error.cause).toMatchObject({ code: "23514", constraint: "whole_nights" });
  expect(line).not.toContain("loyal");
});

it("logs where any other error was thrown, and not what it quotes", () => {
  const write = vi.spyOn(process.stderr, "write").mockReturnValue(true);
  logFailure("A request failed", new SyntaxError('Unexpected "loyal\n    at heart"', { cause: "loyal" }));
  const [[line]] = write.mock.calls;
  write.mockRestore();
  expect(JSON.parse(line).error).toMatchObject({ type: "SyntaxError" });
  expect(line).toContain("log.test.ts");
  expect(line).not.toMatch(/loyal|heart/);
});
