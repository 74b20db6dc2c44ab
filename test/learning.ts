import { createService } from "@overrule/distiller";
import { beforeEach } from "vitest";
import { useDatabase } from "./databases.ts";
import { decided, times } from "./expense.ts";
import { useRuntime } from "./runtime.ts";

/** Numbers from 0 to 1, the same for the same seed. */
export function seeded(seed) {
  let state = seed * 2654435761;
  return () => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return (Math.imul(state ^ (state >>> 15), 2246822519) >>> 0) / 2 ** 32;
  };
}

export const pick = (random, options) => options[Math.floor(random() * options.length)];

/** Expense claims with random facts. `decide` returns a decision, or `[decision, rest of the trace]`. */
export function claims(count, decide, seed = 1, moreFacts = () => ({})) {
  const random = seeded(seed);
  return times(count, (index) => {
    const facts = {
      total: Math.round(5000 + random() * 195_000) / 100,
      grade: pick(random, ["junior", "mid", "senior", "director"]),
      nights: Math.floor(random() * 7),
      hasReceipt: random() < 0.8,
      ...moreFacts(random),
    };
    const [decision, rest] = [decide(facts, random, index)].flat();
    return decided(decision, facts, rest);
  });
}

/** A runtime with a distiller that, like a real one, remembers from one job to the next. */
export function useDistiller(kinds, newDatabase = useDatabase()) {
  const app = useRuntime(newDatabase, kinds);
  let service;
  beforeEach(() => app.restartDistiller());
  return Object.assign(app, {
    reports: [],
    restartDistiller(adviser) {
      app.reports = [];
      service = createService(app.as("distiller"), {
        newAdviser: () => adviser,
        onReport: (report) => app.reports.push(report),
      });
    },
    /** Sends traces, distils, and returns what is then proposed. */
    async learn(...traces) {
      if (traces.length > 0) await app.send(...traces);
      await service.once();
      return app.lessons("proposed");
    },
    flags: async () => (await app.admin("GET /v1/flags", {})).flags,
  });
}
