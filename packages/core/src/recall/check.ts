import { z } from "zod";
import { NO_CALL } from "../agent/calls.ts";
import type { Conflict, Intent } from "../forms/form.ts";
import { forms, lessonForCase } from "../forms/index.ts";
import type { Facts } from "../kind/facts.ts";
import { minimizeAction } from "../kind/minimize.ts";
import { finalName } from "../kind/renamed.ts";
import type { KindSpec } from "../kind/spec.ts";
import { mayConcern, toolsOfLesson } from "../lesson/call-effect.ts";
import { formOf, LEVELS, type Version } from "../lesson/lesson.ts";
import { resolve } from "../lesson/resolve.ts";
import { CAUSES, type Checked, checkedSchema, versionRefSchema } from "../trace/trace.ts";
import { describeDisagreement, describeMissingFacts } from "./recall.ts";
import {
  conflictOnRetry,
  type Finding,
  type FirstAttempt,
  isAnswerable,
  retryOffer,
  retrySchema,
} from "./second-attempt.ts";
import { createSelector, isFor, type RecallContext } from "./select.ts";
import { sentencesOf } from "./sentences.ts";

export const checkSchema = z.object({
  /** `flagged`: go on, and show the objections. `stopped`: do not carry it out, and ask a person. */
  outcome: checkedSchema.shape.outcome,
  objections: z.array(
    z.object({
      cause: z.enum(CAUSES),
      /** Null where Overrule could not be asked. */
      lesson: versionRefSchema.extend({ title: z.string(), level: z.enum(LEVELS) }).nullable(),
      why: z.string(),
    }),
  ),
  /** The values in the request that could not be read, if any. Each counted as missing. */
  unreadable: z.array(z.object({ field: z.string(), expected: z.string() })).optional(),
  /** For the agent, as its tool's result. Empty where the proposal is clear. */
  text: z.string(),
  /** Present where the agent could answer every objection with another proposal. Offer it once. */
  retry: retrySchema.optional(),
});
export type CheckResult = z.infer<typeof checkSchema> & Pick<Checked, "firstAttempt" | "withdrawn">;
type Objection = CheckResult["objections"][number];

/** How far a kind's lessons are enforced, whatever the case. */
export const enforcementSchema = z.object({
  /** The highest among the active lessons. */
  level: z.enum(LEVELS),
  /** The tools that a gate says not to call. For an agent, those whose calls a gate is about. */
  gatedTools: z.array(z.string()),
  /** For an agent: the tools that are known to change something. */
  actingTools: z.array(z.string()).optional(),
});
export type Enforcement = z.infer<typeof enforcementSchema>;

const AGENT_INSTRUCTIONS = {
  flagged: "This goes against lessons that reviewers approved. Tell the person.",
  stopped:
    "Stopped: this was not carried out, and a person must decide. Do not try it again, or in another way. Tell the person why.",
};

/** As many as a trace keeps. */
const MAX_OBJECTIONS = 100;

const lineOf = ({ lesson, why }: Objection) => (lesson ? `Lesson ${lesson.id}: ${lesson.title}. ${why}` : why);

function checkOf(all: Objection[]): CheckResult {
  const isFlag = ({ lesson }: Objection) => lesson?.level === "verify";
  const objections = all.sort((a, b) => +isFlag(a) - +isFlag(b)).slice(0, MAX_OBJECTIONS);
  if (objections.length === 0) return { outcome: "clear", objections, text: "" };
  const outcome = objections.every(isFlag) ? "flagged" : "stopped";
  return { outcome, objections, text: [AGENT_INSTRUCTIONS[outcome], ...objections.map(lineOf)].join("\n") };
}

/** The fail-closed result, for when Overrule could not be asked and the kind may have a gate. */
export const stoppedUnchecked = (cause: "unavailable" | "unauthorized", problem: string) =>
  checkOf([{ cause, lesson: null, why: `A gate may apply, and ${problem}.` }]);

const conflict = (kind: KindSpec, lesson: Version, facts: Facts, intent: Intent) =>
  forms[formOf(lesson)].conflict(kind, lesson, facts, intent);

/**
 * Prepares a kind's active lessons once, and returns a function that checks an intent against those at `verify` and
 * `gate`. An unknown fact is an objection only under a gate. `unfit` are lessons that are invalid for the kind's
 * current version.
 */
export function createCheck(kind: KindSpec, active: readonly Version[], unfit: readonly Version[] = []) {
  const isGate = ({ level }: Version) => level === "gate";
  const counts = (lesson: Version, { cause }: Conflict) => isGate(lesson) || cause !== "unknown_fact";
  const gates = [...active, ...unfit].filter(isGate);
  const actingTools = kind.agent && kind.decisions.filter((tool) => tool !== NO_CALL);
  const toolsOf = (gate: Version) => [
    ...gate.avoid.tools,
    ...(actingTools ? (toolsOfLesson(gate) ?? actingTools) : []),
  ];
  // An app that has not been deployed since a rename still calls the tool by its old name.
  const withOldNames = (tools: string[]) => {
    const renamed = kind.renamed?.tools ?? {};
    return [...tools, ...Object.keys(renamed).filter((old) => tools.includes(finalName(renamed, old) ?? old))];
  };
  const enforcement: Enforcement = {
    level: gates.length > 0 ? "gate" : active.some(({ level }) => level === "verify") ? "verify" : "advise",
    gatedTools: withOldNames([...new Set(gates.flatMap(toolsOf))]),
    ...(actingTools && { actingTools: withOldNames(actingTools) }),
  };
  const select = createSelector(kind, enforcement.level === "advise" ? [] : active, (lesson) => lesson);

  function find(declared: Facts | undefined, intent: Intent, asking?: RecallContext) {
    const isTheirs = (lesson: Version) =>
      isFor(lesson, asking) && (!kind.agent || mayConcern(lesson, intent.proposed?.decision));
    const proposed = intent.proposed && (minimizeAction(kind, intent.proposed) ?? null);
    const { facts, applying, unknown, effective, advice } = declared
      ? select(declared, { actor: null, teams: [], called: intent.tools, ...asking, proposed })
      : { facts: undefined, applying: [], unknown: active.filter(isTheirs), effective: [], advice: null };

    const findings: Finding[] = [];
    const object = (lesson: Version, cause: Objection["cause"], why: string) => findings.push({ lesson, cause, why });
    const concerns = (gate: Version) =>
      intent.proposed || gate.avoid.tools.some((name) => intent.tools?.includes(name));

    for (const lesson of effective) {
      if (lesson.level === "advise") continue;
      const against = advice && conflict(kind, lesson, facts ?? {}, intent);
      if (against && counts(lesson, against)) findings.push({ ...against, lesson });
      if (!advice && isGate(lesson) && concerns(lesson))
        object(lesson, "disagreement", describeDisagreement(effective));
    }
    for (const gate of unknown.filter(isGate)) {
      // A missing fact does not stop a proposal that the gate would allow anyway. A table with no matching row allows
      // nothing.
      const row = lessonForCase(kind, gate, facts ?? {});
      const objects = row ? conflict(kind, row, facts ?? {}, intent) : concerns(gate);
      if (objects && resolve(kind, [...applying, gate]).effective.includes(gate))
        object(
          gate,
          "unknown_fact",
          facts ? describeMissingFacts(kind, gate, facts) : "The proposal's case is not known.",
        );
    }
    for (const gate of unfit.filter(isGate).filter(isTheirs).filter(concerns))
      object(
        gate,
        "unfit",
        "The kind has changed, so this gate cannot be read. A reviewer must revise or withdraw it.",
      );
    return { findings, effective, facts, proposed };
  }

  function asObjection({ lesson, cause, why }: Finding): Objection {
    const { id, version, level } = lesson;
    return { cause, lesson: { id, version, level, title: sentencesOf(kind, lesson).title }, why };
  }

  /**
   * Without `declared` the case itself is unknown, so any gate may apply. With `first`, the proposal is a second
   * attempt: it must also follow the lessons that objected to the first, and is offered no third.
   */
  function check(declared: Facts | undefined, intent: Intent, asking?: RecallContext, first?: FirstAttempt) {
    const { findings, effective, facts, proposed } = find(declared, intent, asking);
    if (!first || !declared) {
      const checked = checkOf(findings.map(asObjection));
      const mayRetry = !first && facts && proposed && findings.length > 0;
      const retry = mayRetry && retryOffer(kind, { findings, effective, facts }, checked.objections.map(lineOf));
      return retry ? { ...checked, retry } : checked;
    }
    const earlier = find(first.facts ?? declared, { ...intent, proposed: first.proposed }, asking);
    const binding = earlier.findings.filter(isAnswerable).map(({ lesson }) => lesson);
    const second = { facts: declared, now: asking?.now, proposed, called: intent.tools };
    const again = binding.flatMap((lesson) => {
      const against = earlier.proposed && conflictOnRetry(kind, lesson, second, earlier.proposed, intent);
      return against && counts(lesson, against) ? { ...against, lesson } : [];
    });
    const others = findings.filter((one) => !isAnswerable(one) || !binding.some(({ id }) => id === one.lesson.id));
    return checkOf([...again, ...others].map(asObjection));
  }

  return { check, enforcement };
}
