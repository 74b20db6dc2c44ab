import { describe, expect, it } from "vitest";
import { z } from "zod";
import { dice, ticket } from "../../../../test/tickets.ts";
import { defineKind } from "../define/kind.ts";
import { draftSchema } from "../lesson/lesson.ts";
import { createRecall } from "../recall/recall.ts";
import { guard } from "../review/guard.ts";
import { judged } from "./judged.ts";

const THREAT = { fact: "threatensToLeave", op: "is", value: true };
const LARGE = { fact: "value", op: "above", value: 500 };
const lesson = (id, decision, rest = {}) => ({
  ...draftSchema.parse({ trigger: [], action: { decision }, ...rest }),
  id,
  version: 1,
});
const kindWith = (fact, rest = {}) =>
  defineKind({
    name: "claim",
    facts: z.object({ said: fact }),
    action: z.object({ decision: z.enum(["pay", "refuse"]), paid: z.number() }),
    ...rest,
  });
const claimed = judged("How much do they say they lost?", z.number());

describe("a judged fact", () => {
  it("cannot be in a limit, be the stakes, or be free text", () => {
    const limits = [{ never: "pay", when: [{ fact: "said", op: "above", value: 9 }] }];
    expect(() => kindWith(claimed, { limits })).toThrow(/limits\[0\]: "said" is judged/);
    expect(() => kindWith(claimed, { stakes: "said" })).toThrow(/stakes: "said" is judged/);
    expect(() => kindWith(judged("What do they want?", z.string()))).toThrow(
      /must be a boolean, a number or a closed choice/,
    );
  });

  it("does not keep a lesson clear of a limit", () => {
    for (const reach of [{ trigger: [THREAT] }, { exceptions: [[LARGE, THREAT]] }, { exceptions: [[THREAT]] }])
      expect(guard(ticket.spec, lesson("L1", "credit", reach))?.cause).toBe("limit");
    expect(guard(ticket.spec, lesson("L1", "credit", { trigger: [THREAT], exceptions: [[LARGE]] }))).toBeUndefined();
  });

  it("is in no gate, and sets no amount", () => {
    for (const reach of [
      { trigger: [THREAT] },
      { exceptions: [[THREAT]] },
      { trigger: [{ ...THREAT, op: "missing" }] },
    ]) {
      expect(guard(ticket.spec, lesson("L1", "escalate", { ...reach, level: "gate" }))?.cause).toBe("judged_fact");
      expect(guard(ticket.spec, lesson("L1", "escalate", { ...reach, level: "verify" }))).toBeUndefined();
    }
    const share = lesson("L1", "pay", { action: { decision: "pay", paid: { share: 1, of: "said" } } });
    expect(guard(kindWith(claimed).spec, share)?.cause).toBe("judged_fact");
  });

  it.each([
    ["Is the customer pregnant?", true],
    ["How old is the customer?", true],
    ["Does the writer sound foreign?", true],
    ["Do they mention their religion?", true],
    ["Does the customer seem to be disabled?", true],
    ["Does the customer threaten a chargeback?", false],
    ["Does the customer say the product is old?", false],
    ["Does the customer ask for a manager or an agent?", false],
  ])("that asks %j is protected: %s", (question, isProtected) => {
    const reading = lesson("L1", "pay", { trigger: [{ ...THREAT, fact: "said" }] });
    expect(guard(kindWith(judged(question, z.boolean())).spec, reading)?.cause === "protected_trait").toBe(isProtected);
  });

  it("is marked in the lesson and in why it matched", () => {
    const recall = createRecall(ticket.spec, [lesson("L1", "escalate", { trigger: [THREAT] })])({
      threatensToLeave: true,
    });
    expect(recall.lessons[0]).toMatchObject({
      title: "Escalate when threatens to leave (judged) is yes",
      matched: ["threatens to leave (judged) is yes"],
    });
  });

  it("gives way to a gate that it overrides, and says so", () => {
    const lessons = [
      lesson("L1", "escalate", { level: "gate" }),
      lesson("L2", "send", { trigger: [THREAT], overrides: ["L1"] }),
    ];
    expect(createRecall(ticket.spec, lessons)({ threatensToLeave: true })).toMatchObject({
      decision: "escalate",
      withheld: [{ id: "L2", why: "It reads a judged fact, so it gives way where L1 is a gate." }],
    });
  });

  it("never changes which gates stand, among any lessons", () => {
    const roll = dice("gates");
    const pick = (options) => options[Math.floor(roll() * options.length)];
    const ids = ["L1", "L2", "L3", "L4"];
    let withUnknownFacts = 0;
    for (let round = 0; round < 500; round++) {
      const lessons = ids.map((id) =>
        lesson(id, pick([null, "send", "escalate"]), {
          ...pick([{ level: "gate" }, {}, { trigger: [THREAT] }, { exceptions: [[THREAT]] }]),
          overrides: ids.filter((other) => other !== id && roll() < 0.25),
        }),
      );
      const recall = createRecall(ticket.spec, lessons);
      const [unknown, ...answered] = [undefined, true, false].map((threatensToLeave) =>
        recall({ threatensToLeave }).lessons.filter(({ level }) => level === "gate"),
      );
      expect(answered).toEqual([unknown, unknown]);
      withUnknownFacts += unknown.length;
    }
    expect(withUnknownFacts).toBeGreaterThan(100);
  });
});
