import { expect, it } from "vitest";
import { useDatabase } from "../../../../test/databases.ts";
import { desk, refundTrace } from "../../../../test/rentals.ts";
import { useRuntime } from "../../../../test/runtime.ts";
import { createService } from "../service.ts";

const app = useRuntime(useDatabase(), [desk]);

it("reads an argument's value in one reason as a condition on the call", async () => {
  const refunded = (n, cause, insured, review) => refundTrace(n, { insured }, review, { arguments: { cause } });
  const accepted = Array.from({ length: 12 }, (_, n) => refunded(n, n % 2 ? "early_return" : "bad_weather", n % 2 > 0));
  const rejected = { outcome: "rejected", actor: "ada", reason: "Bad weather, and it was insured." };
  await app.send(accepted, refunded(12, "bad_weather", true, rejected));
  await createService(app.as("distiller")).once();
  const { lessons } = await app.admin("GET /v1/lessons", { kind: "desk" });
  expect(lessons.map(({ trigger }) => trigger.map(({ fact, value }) => [fact, value]).sort())).toEqual([
    [
      ["proposed(cause)", ["bad_weather"]],
      ["proposed(decision)", ["refund_deposit"]],
      ["rental.insured", true],
    ],
  ]);
});
