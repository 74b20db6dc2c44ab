import { asValue, inWords } from "@overrule/language";
import { z } from "zod";
import { describeValue, labelOf } from "../condition/describe.ts";
import { contradictionOf } from "../edits/contradiction.ts";
import { minimizeAction } from "../kind/minimize.ts";
import { hasUndeclaredNumber } from "../kind/misnamed.ts";
import { isNumeric, type KindSpec } from "../kind/spec.ts";
import { spelledAs } from "../kind/values.ts";
import { rowFor } from "../table/match.ts";
import { CAUSES, checkedSchema, type Facts, versionRefSchema } from "../trace/trace.ts";
import { LEVELS, type Version } from "./lesson.ts";
import { disagreeing, lacking } from "./recall.ts";
import { follow, resolve } from "./resolve.ts";
import { type Asking, createSelector, isFor } from "./select.ts";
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
});
export type CheckResult = z.infer<typeof checkSchema>;
type Objection = CheckResult["objections"][number];

/** How far a kind's lessons are enforced, whatever the case. */
export const enforcementSchema = z.object({
  /** The highest among the active lessons. */
  level: z.enum(LEVELS),
  /** The tools that a gate says not to call. */
  gatedTools: z.array(z.string()),
});
export type Enforcement = z.infer<typeof enforcementSchema>;

/** What an agent means to do. */
export interface Intent {
  /** As the agent gave it. Absent where only a call of another tool is checked. */
  proposed?: Record<string, unknown>;
  /** The other tools that it has called for the case, or is about to. */
  tools?: readonly string[];
}

const TOLD = {
  flagged: "This goes against lessons that reviewers approved. Tell the person.",
  stopped:
    "Stopped: this was not carried out, and a person must decide. Do not try it again, or in another way. Tell the person why.",
};

/** As many as a trace keeps. */
const MOST_OBJECTIONS = 100;

function checkOf(all: Objection[]): CheckResult {
  const isFlag = ({ lesson }: Objection) => lesson?.level === "verify";
  const objections = all.sort((a, b) => +isFlag(a) - +isFlag(b)).slice(0, MOST_OBJECTIONS);
  if (objections.length === 0) return { outcome: "clear", objections, text: "" };
  const outcome = objections.every(isFlag) ? "flagged" : "stopped";
  const lines = objections.map(({ lesson, why }) => (lesson ? `Lesson ${lesson.id}: ${lesson.title}. ${why}` : why));
  return { outcome, objections, text: [TOLD[outcome], ...lines].join("\n") };
}

/** The answer in Overrule's place, where no check could be made and the kind may have a gate. */
export const stoppedUnchecked = (cause: "unavailable" | "unauthorized", problem: string) =>
  checkOf([{ cause, lesson: null, why: `A gate may apply, and ${problem}.` }]);

/** How an intent goes against one lesson, were the lesson to apply. */
function conflict(kind: KindSpec, lesson: Version, facts: Facts, { proposed, tools = [] }: Intent) {
  if (lesson.guidance) return contradictionOf(kind, lesson.guidance, proposed);
  const found = (cause: Objection["cause"], why: string) => ({ cause, why });
  const tool = lesson.avoid.tools.find((name) => tools.includes(name));
  if (tool) return found("contradicts", `It says not to call ${asValue(tool)}.`);
  const rules = Object.entries(lesson.action).filter(([, rule]) => rule !== null);
  if (!proposed || (rules.length === 0 && lesson.avoid.decisions.length === 0)) return undefined;

  const mistyped = new Set<string>();
  const action = minimizeAction(kind, proposed, (name) => mistyped.add(name));
  if (!action) return found("unreadable", "The proposal names none of the kind's decisions.");
  // Where decisions are open, another spelling must neither slip past the lesson nor be stopped by it.
  if (!kind.decisions.includes(action.decision))
    action.decision =
      spelledAs([lesson.action.decision ?? [], lesson.avoid.decisions].flat(), action.decision) ?? action.decision;
  if (lesson.avoid.decisions.includes(action.decision))
    return found("contradicts", `It says not to ${asValue(inWords(action.decision))}.`);
  const wanted = follow(lesson.action, action, facts) ?? action;
  // The proposal's own values are not quoted: an open choice is the agent's text.
  if (wanted.decision !== action.decision)
    return found("contradicts", `It says to ${asValue(inWords(wanted.decision))}.`);

  for (const [name, rule] of rules) {
    const field = kind.parameters.find((parameter) => parameter.name === name);
    if (!field || rule === null) continue;
    const label = labelOf(field);
    if (mistyped.has(name)) return found("unreadable", `The proposal has no usable value for ${label}.`);
    const given = action[name];
    if (lesson.level === "gate" && given === undefined && isNumeric(field) && hasUndeclaredNumber(kind, proposed))
      return found("unreadable", `The proposal may have ${label} under another name.`);
    const isShare = typeof rule === "object" && "of" in rule;
    if (isShare && facts[rule.of] === undefined && (given !== undefined || lesson.action.decision !== null))
      return found("unknown_fact", `The case has no usable value for ${asValue(rule.of)}.`);
    // A share is rounded, to a whole number or to cents, and the agent may round the other way.
    const slack = field.type === "integer" ? 0.999 : 0.0101;
    if (given === wanted[name] || (isShare && Math.abs(Number(given) - Number(wanted[name])) < slack)) continue;
    const bound = typeof rule === "object" && "atMost" in rule ? "at most " : "";
    return found("contradicts", `It says that ${label} is ${bound}${describeValue(field, wanted[name] ?? "")}.`);
  }
}

/**
 * Prepares a kind's active lessons once, and gives the function that holds an intent against those at `verify` and
 * `gate`. Doubt counts against the intent only under a gate. `unfit` are the lessons that the kind has outgrown.
 */
export function createCheck(kind: KindSpec, active: readonly Version[], unfit: readonly Version[] = []) {
  const isGate = ({ level }: Version) => level === "gate";
  const gates = [...active, ...unfit].filter(isGate);
  const enforcement: Enforcement = {
    level: gates.length > 0 ? "gate" : active.some(({ level }) => level === "verify") ? "verify" : "advise",
    gatedTools: [...new Set(gates.flatMap(({ avoid }) => avoid.tools))],
  };
  const select = createSelector(kind, enforcement.level === "advise" ? [] : active, (lesson) => lesson);

  /** Without `facts` the case itself is unknown, so any gate may apply. */
  function check(facts: Facts | undefined, intent: Intent, asking?: Asking) {
    const isTheirs = (lesson: Version) => isFor(lesson, asking);
    const { applying, unknown, effective, advice } = facts
      ? select(facts, asking)
      : { applying: [], unknown: active.filter(isTheirs), effective: [], advice: null };

    const objections: Objection[] = [];
    function object(lesson: Version, cause: Objection["cause"], why: string) {
      const { id, version, level } = lesson;
      objections.push({ cause, lesson: { id, version, level, title: sentencesOf(kind, lesson).title }, why });
    }
    const concerns = (gate: Version) =>
      intent.proposed || gate.avoid.tools.some((name) => intent.tools?.includes(name));

    for (const lesson of effective) {
      if (lesson.level === "advise") continue;
      const against = advice && conflict(kind, lesson, facts ?? {}, intent);
      if (against && (isGate(lesson) || against.cause !== "unknown_fact")) object(lesson, against.cause, against.why);
      if (!advice && isGate(lesson) && concerns(lesson)) object(lesson, "disagreement", disagreeing(effective));
    }
    for (const gate of unknown.filter(isGate)) {
      // What the gate would allow in any case need not wait for the fact. A table with no row to go by allows nothing.
      const row = rowFor(kind, gate, facts ?? {});
      const objects = row ? conflict(kind, row, facts ?? {}, intent) : concerns(gate);
      if (objects && resolve(kind, [...applying, gate]).effective.includes(gate))
        object(gate, "unknown_fact", facts ? lacking(kind, gate, facts) : "The proposal's case is not known.");
    }
    for (const gate of unfit.filter(isGate).filter(isTheirs).filter(concerns))
      object(
        gate,
        "unfit",
        "The kind has changed, so this gate cannot be read. A reviewer must revise or withdraw it.",
      );
    return checkOf(objections);
  }

  return { check, enforcement };
}
