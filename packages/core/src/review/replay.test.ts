import { expect, it } from "vitest";
import { decided, expense, LONG_TRIPS, times } from "../../../../test/expense.ts";
import { draftSchema } from "../lesson/lesson.ts";
import { createHistory } from "./create-history.ts";
import { replay } from "./replay.ts";

const lesson = { ...draftSchema.parse(LONG_TRIPS), id: "L1", version: 1 };
const shortTrips = times(60, () => decided("refuse", { nights: 1 }));
const paid = (count, rest) => times(count, () => decided("pay", {}, rest));
const inTurn = (count, other, restOf = () => ({})) =>
  times(count, (n) => decided(n % 2 ? other : "pay", {}, restOf(n)));

function replayed(longTrips, others = shortTrips) {
  const history = createHistory(expense.spec);
  for (const trace of [...others, ...longTrips]) history.put(trace);
  return replay(history, lesson, []).summary;
}

it("passes a lesson that fixes many decisions, and counts what it does to each", () => {
  const accepted = paid(4, { proposed: { decision: "pay" } });
  const summary = replayed([...paid(10), decided("refuse"), decided("query"), ...paid(10), ...accepted]);
  expect(summary).toMatchObject({ verdict: "pass", fixed: 20, broken: 1, missed: 1, agrees: 4, decisions: 86 });
});

it.each([
  ["fail", "does not fix more past decisions than it breaks", inTurn(12, "refuse")],
  ["fail", "Most of the newest 10", [...paid(40), ...times(10, () => decided("refuse"))]],
  ["fail", "decided otherwise in most cases", times(5, () => decided("query"))],
  ["thin", "People disagree", inTurn(21, "refuse", (n) => ({ actor: n % 2 ? "bob" : "ada" }))],
  ["thin", "It rests on 2 corrections", paid(2)],
  ["thin", "No correction supports it", paid(20, { oneOff: true })],
  ["thin", "No correction supports it", paid(20, { reason: "she is a Catholic" })],
  ["thin", "No correction supports it", paid(20, { proposed: { decision: "pay" }, recalled: [lesson] })],
])("says %s: %s", (verdict, note, longTrips) => {
  const summary = replayed(longTrips);
  expect([summary.verdict, summary.notes[0]]).toEqual([verdict, expect.stringContaining(note)]);
});

it("passes nothing where no accepted decision could have spoken against it", () => {
  expect(replayed(paid(20), [])).toMatchObject({ verdict: "thin", notes: [expect.stringContaining("Only overrides")] });
});
