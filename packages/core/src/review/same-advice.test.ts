import { expect, it } from "vitest";
import { draftSchema } from "../lesson/lesson.ts";
import { advisesTheSame } from "./same-advice.ts";

const lesson = (parts) => draftSchema.parse({ trigger: [], action: { decision: null }, ...parts });
const pay = (paid) => ({ action: { decision: "pay", paid } });
const setting = (parameters) => ({ action: { decision: null, ...parameters } });

it.each([
  [pay({ share: 0.5, of: "total" }), { ...pay({ of: "total", share: 0.5 }), level: "gate" }, "aim action advice"],
  [pay(null), { action: { decision: "pay" }, steps: ["ledger"] }, "aim action advice"],
  [pay(10), pay(20), "aim"],
  [pay(10), { action: { decision: "query", paid: 10 } }, ""],
  [setting({ paid: 10 }), setting({ paid: { atMost: 10 } }), "aim"],
  [setting({ paid: 10 }), setting({ fee: 10 }), ""],
  [{ steps: ["ledger", "calendar"] }, { steps: ["calendar", "ledger"] }, "aim action"],
  [{ steps: ["ledger"] }, { avoid: { tools: ["ledger"] } }, "action"],
  [{ guidance: { avoid: "sorry" } }, { guidance: { use: "sorry" } }, "aim action"],
  [{ table: { key: "vendor", size: 1 } }, { table: { key: "vendor", size: 2 } }, "aim action advice"],
  [{ table: { key: "vendor" } }, { table: { key: "city" } }, "aim action"],
])("finds that %j and %j share: %s", (a, b, shared) => {
  const found = ["aim", "action", "advice"].filter((compared) => advisesTheSame(lesson(a), lesson(b), compared));
  expect(found.join(" ")).toBe(shared);
});
