import { isDeepStrictEqual } from "node:util";
import type { KindSpec } from "@overrule/core";
import { describeIssues } from "@overrule/core";
import { LRUCache } from "lru-cache";
import { z } from "zod";
import type { Reading } from "../../adviser.ts";
import type { Ask } from "../chain/chain.ts";
import { nonsense, type Question, type Trial } from "../chain/question.ts";
import { asManyAsFit, digestOf, disclosed, shownField, shownReason } from "./disclose.ts";
import { READING_TRIAL } from "./reading-trial.ts";

const BATCH = { reasons: 10, room: 3500 };
const MAX_BATCHES = 10;
const MAX_FACTS = 8;
/**
 * Well below the cache's size. Otherwise a long history would evict its own readings, and pay for them on every job.
 */
const MAX_REASONS = 2000;
const CACHE_SIZE = 20_000;

const INSTRUCTION = `People overruled an agent's decisions and gave reasons. For each reason, say:
- "facts": the names of the listed facts that it speaks of, in any words or language. Often one or two; none if it speaks of none.
- "oneOff": true only if it says that this decision is an exception, not to be repeated.
The form, with one entry for each reason: {"readings": [{"id": 1, "facts": ["a fact's name"], "oneOff": false}]}`;

const answerSchema = z.object({ readings: z.array(z.unknown()) });

function questionOn(kind: KindSpec, reasons: string[], keep: (reason: string, reading: Reading) => void): Question {
  const entrySchema = z.object({
    id: z.int().min(1).max(reasons.length),
    facts: z.array(z.enum(kind.facts.map(({ name }) => name))).max(MAX_FACTS),
    oneOff: z.boolean(),
  });
  const unread = new Map(reasons.map((reason, index) => [index + 1, reason]));
  return {
    instruction: INSTRUCTION,
    data: {
      kind: kind.name,
      facts: kind.facts.map(shownField),
      reasons: [...unread].map(([id, reason]) => ({ id, text: shownReason(reason) })),
    },
    shape: z.object({ readings: z.array(entrySchema).max(reasons.length) }),
    take(answer) {
      const { data, error } = answerSchema.safeParse(answer);
      if (error) return nonsense(describeIssues(error));
      const faults: string[] = [];
      for (const given of data.readings) {
        const { data: entry, error } = entrySchema.safeParse(given);
        if (error) faults.push(describeIssues(error));
        const reason = entry && unread.get(entry.id);
        if (!reason) continue;
        keep(reason, { facts: [...new Set(entry.facts)], oneOff: entry.oneOff });
        unread.delete(entry.id);
      }
      if (unread.size === 0) return { verdict: "usable", faults: [] };
      return {
        verdict: unread.size < reasons.length ? "usable" : "nonsense",
        faults: [`These ids have no valid reading: ${[...unread.keys()].join(", ")}.`, ...new Set(faults)],
      };
    },
  };
}

const trial: Trial = {
  skill: "read reasons",
  question() {
    const { kind, readings } = READING_TRIAL;
    let right = 0;
    const question = questionOn(kind, [...readings.keys()], (reason, reading) => {
      if (isDeepStrictEqual(reading, readings.get(reason))) right++;
    });
    return {
      ...question,
      // Faults of form are fed back as usual, and wrong readings are not.
      take: (answer) => ({ ...question.take(answer), verdict: right >= readings.size - 1 ? "usable" : "refused" }),
    };
  },
};

/** Reads reasons in the order given, each once. Those that one call does not reach are read by the next. */
export function reader() {
  const remembered = new LRUCache<string, Reading>({ max: CACHE_SIZE });
  return async (ask: Ask, fullKind: KindSpec, reasons: readonly string[]) => {
    const kind = disclosed(fullKind);
    const readings = new Map<string, Reading>();
    if (kind.facts.length === 0) return readings;
    // Not the choices: an open list of them grows with the traces.
    const version = digestOf([kind.name, kind.facts.map(({ name, title, description }) => [name, title, description])]);
    const keyOf = (reason: string) => digestOf([version, reason]);

    const unread: string[] = [];
    for (const reason of [...new Set(reasons)].filter((text) => text.trim()).slice(0, MAX_REASONS)) {
      const reading = remembered.get(keyOf(reason));
      if (reading) readings.set(reason, reading);
      else unread.push(reason);
    }
    for (let batches = 0; batches < MAX_BATCHES && unread.length > 0; batches++) {
      const batch = unread.splice(0, asManyAsFit(unread.slice(0, BATCH.reasons), BATCH.room, shownReason).length);
      const question = questionOn(kind, batch, (reason, reading) => {
        readings.set(reason, reading);
        remembered.set(keyOf(reason), reading);
      });
      if ((await ask({ ...question, trial })) !== "usable") break;
    }
    return readings;
  };
}
