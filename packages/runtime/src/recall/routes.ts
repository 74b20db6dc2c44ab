import {
  adviceOn,
  applies,
  emptyRecall,
  factsFor,
  isRecalledByRequest,
  lessonForCase,
  mayConcern,
  minimize,
  nearMiss,
  type RecallContext,
  sentencesOf,
  type Version,
} from "@overrule/core";
import type { Handlers } from "../context.ts";
import { asVersion, findVersions } from "../lessons/versions.ts";
import { recallWithAdapter } from "./adapters.ts";
import { addNotes } from "./notes.ts";
import { recallingOldNames } from "./old-names.ts";
import { possibleChecks } from "./possible-checks.ts";
import { questionOf } from "./question.ts";

const NOT_ACTIVE = {
  proposed: "It matches, and waits for approval.",
  stale: "It matches, but has gone stale. Renew it to bring it back.",
  suspended: "It matches, but is suspended.",
};

export const recallRoutes: Handlers<"recall"> = {
  "POST /v1/recall": recallingOldNames(async (context, input) => {
    const { kind, facts, asking, notes } = await questionOf(context, input);
    function recallFor(asked: RecallContext) {
      const recall = Object.assign(input.facts ? kind.recall(facts, asked) : emptyRecall(kind.spec), notes);
      return kind.notes ? addNotes(context, kind, recall, asked, input) : recall;
    }
    const { adapters } = kind;
    return adapters
      ? recallWithAdapter(adapters, recallFor, { facts, asking, baseModel: input.baseModel })
      : recallFor(asking);
  }),

  "POST /v1/recall/explain": async (context, input) => {
    const { kind, facts, asking: before, notes } = await questionOf(context, input);
    const { decision, parameters } = input;
    const proposed = decision === undefined ? undefined : { ...minimize(kind.spec.parameters, parameters), decision };
    const asking = { ...before, proposed };
    const inRecall = new Set(kind.lessons.map(({ id }) => id));

    function whyNot(lesson: Version, status: string) {
      if (status === "active" && kind.unfit.some(({ id }) => id === lesson.id))
        return "The kind has changed, and the lesson no longer fits it.";
      if (status === "rejected" || status === "retired") return undefined;
      if (isRecalledByRequest(lesson)) return undefined;
      if (kind.spec.agent && !mayConcern(lesson, decision)) return undefined;
      const read = factsFor(kind.spec, lesson, { ...asking, facts });
      const miss = nearMiss(kind.spec, lesson, read, asking);
      if (miss || applies(lesson, read) !== true || !lessonForCase(kind.spec, lesson, read))
        return status === "active" ? miss : undefined;
      if (status !== "active") return NOT_ACTIVE[status as keyof typeof NOT_ACTIVE];
      if (!inRecall.has(lesson.id)) return "It matches, but the kill switch is on.";
      return asking.isMuted?.(lesson) ? "It matches, but this person has turned it off." : undefined;
    }

    const near = (await findVersions(context, { kind: input.kind })).flatMap((row) => {
      const why = whyNot(asVersion(row), row.status);
      return why ? { id: row.id, version: row.version, title: sentencesOf(kind.spec, row.content).title, why } : [];
    });
    const checks = possibleChecks(kind, facts, before, input);
    const ofCase = input.facts ? kind.recall(facts, asking) : emptyRecall(kind.spec);
    const recall = await addNotes(context, kind, { ...ofCase, ...notes }, asking, input, true);
    const call = kind.spec.agent &&
      proposed && { proposed, advised: adviceOn(kind.spec, facts, proposed, recall).action };
    return { recall, call, near, checks };
  },
};
