import { expect, it } from "vitest";
import { times } from "../../../../test/expense.ts";
import { pick, seeded } from "../../../../test/learning.ts";
import { returnCases, returns } from "../../../../test/returns.ts";
import { createHistory } from "../review/create-history.ts";
import { distinctTerms, recurringTerms } from "./recurring.ts";

function hints(traces) {
  const history = createHistory(returns.spec);
  for (const trace of traces) history.put(trace);
  return distinctTerms(recurringTerms(history, (row) => !history.isAccepted(row))).map(({ words }) => words);
}
const saying = (...reasons) => returnCases(60, 1, (random) => pick(random, reasons));

it("finds the one word or phrase that unexplained corrections share", () => {
  expect(hints(returnCases(60))).toEqual(["warranty"]);
  expect(hints(saying("it was a product recall", "Product recall", "product recalls are approved"))).toEqual([
    "product recall",
  ]);
});

it("finds it where only corrections have reasons", () => {
  const traces = returnCases(60).map((trace, n) => (n % 5 === 0 ? trace : { ...trace, reason: undefined }));
  expect(hints(traces)).toEqual(["warranty"]);
});

it.each([
  ["a declared fact", "small amounts", "recent purchase"],
  ["everyday words", "the manager approved it", "ok per policy"],
  ["a placeholder", "see [phone] and [name]", "[e-mail]"],
  ["a protected trait", "she is pregnant", "because of their birthday"],
  ["a name", "Priya", "ok with Priya", "priya said yes", "per priya"],
  ["a one-off", "warranty, just this once"],
  ["what other reasons say too", "no receipt", "box was opened", "seal broken", "looks worn"],
])("does not take %s for a missing fact", (_, ...reasons) => {
  expect(hints(saying(...reasons))).toEqual([]);
});

it("raises no hint on reasons that are dealt to the wrong decisions", () => {
  const raised = times(100, (seed) => {
    const traces = returnCases(200, seed + 1);
    const random = seeded(seed + 1000);
    const dealt = traces.map(({ reason }) => [random(), reason]).sort(([a], [b]) => a - b);
    return hints(traces.map((trace, n) => ({ ...trace, reason: dealt[n][1] })));
  });
  expect(raised.flat()).toEqual([]);
});
