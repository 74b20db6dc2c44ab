import { defineKind } from "@overrule/core";
import { expect, it } from "vitest";
import { z } from "zod";
import { times } from "../../../../test/expense.ts";
import { seeded } from "../../../../test/learning.ts";
import { proposeLessons } from "../propose-only.ts";

const START = Date.UTC(2026, 11, 1);

const freight = defineKind({
  name: "freight",
  facts: z.object({
    departsAt: z.iso.datetime(),
    slotAt: z.iso.datetime(),
    unloadedAt: z.iso.datetime(),
    signedOn: z.iso.date(),
  }),
  action: z.object({ decision: z.enum(["approve", "deny"]) }),
});

/** The titles of the passing lessons from 100 cases, `minutesApart`, that the agent approved. */
async function learned(denies, { reason = undefined, minutesApart = 500 } = {}) {
  const random = seeded(4);
  const traces = times(100, (index) => {
    const now = START + index * minutesApart * 60_000;
    const at = (hours) => new Date(now + Math.round(hours * 60) * 60_000).toISOString();
    const [hoursLeft, hoursLate, slot, age] = [
      random() * 80,
      random() * 6 - 1,
      -30 - random() * 90,
      110 + random() * 80,
    ];
    const signedOn = at(-24 * age).slice(0, 10);
    const facts = { departsAt: at(hoursLeft), slotAt: at(slot), unloadedAt: at(slot + hoursLate), signedOn };
    const isDenied = denies({ hoursLeft, hoursLate, signedOn });
    return {
      id: `t${index}`,
      facts,
      proposed: { decision: "approve" },
      decided: { decision: isDenied ? "deny" : "approve" },
      decidedAt: at(0),
      reason: isDenied ? reason?.(facts) : undefined,
    };
  });
  const lessons = await proposeLessons(freight, traces);
  return lessons.filter(({ replay }) => replay.verdict === "pass").map(({ sentences }) => sentences.title);
}

it("learns a number of hours from a timestamp, and between two", async () => {
  expect(await learned(({ hoursLeft }) => hoursLeft < 24)).toEqual([
    expect.stringMatching(/^Deny when departure is (less than|at most) 24 hours from now$/),
  ]);
  expect(await learned(({ hoursLate }) => hoursLate > 2)).toEqual([
    "Deny when unloaded time is more than 2 hours after slot time",
  ]);
});

const isOld = ({ signedOn }) => signedOn < "2026-07-01";

it.each(["signed before July 1st", "vor dem 01.07. unterschrieben", "подписан до 1 июля", "7月より前の契約"])(
  "learns the calendar day in %j from a history of one day",
  async (reason) => {
    expect(await learned(isOld, { reason: () => reason, minutesApart: 1 })).toEqual([
      "Deny when signed date is before 2026-07-01",
    ]);
  },
);

it("takes a case's own date in a reason for no cut-off", async () => {
  const reason = ({ signedOn }) => `signed ${signedOn}, too long ago`;
  expect(await learned(isOld, { reason, minutesApart: 1 })).toEqual([expect.stringMatching(/days ago$/)]);
});
