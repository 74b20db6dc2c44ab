import type { LessonFile } from "@overrule/client";
import {
  type Condition,
  type Draft,
  draftSchema,
  factNamed,
  guard,
  type KindSpec,
  LEVELS,
  MAX_CONDITIONS,
  MAX_EXCEPTIONS,
  nameSchema,
  parameterRuleSchema,
  renameLesson,
  renamerOf,
  spelledAs,
  validateLesson,
} from "@overrule/core";
import { z } from "zod";
import { exporterOf, FILE_SECTIONS } from "../forms/index.ts";
import { conditionsSchema, readConditions, writeConditions } from "./conditions.ts";
import { toYaml } from "./write-yaml.ts";
import { booleanIn, type FileError, jsonSchemaOf, type Path, YamlFile } from "./yaml.ts";

export const LESSON_SCHEMA_FILE = "schemas/lesson.json";

const ALWAYS = "always";
const WITHHELD = "withheld";

const names = z.array(nameSchema, "Write a list, such as [first, second]");

const fileSchema = z.object(
  {
    kind: nameSchema.describe("The kind or agent, which has a file in kinds/."),
    level: z
      .enum(LEVELS)
      .default("advise")
      .describe("advise: the agent is told. verify: its proposal is also checked. gate: a contradiction is stopped."),
    team: nameSchema.optional().describe("Only for this team. Without it, the lesson is for everyone."),
    when: z
      .union([z.literal(ALWAYS), conditionsSchema], "Write `always`, or lines such as `amount: { atMost: 500 }`")
      .describe(`Up to ${MAX_CONDITIONS} conditions that must all hold, or "always".`),
    unless: z
      .array(conditionsSchema, "Write a list, with `- ` before each exception")
      .max(MAX_EXCEPTIONS)
      .default([])
      .describe("Exceptions. The lesson does not apply where all the conditions of any one hold."),
    do: z
      .object({ decision: nameSchema.nullable().default(null) }, "Write `decision: …` on the next line, indented")
      .catchall(parameterRuleSchema.nullable())
      .prefault({})
      .describe(
        "The decision, or for an agent the tool, and its parameters: a value, { atMost } or { of, share, less }.",
      ),
    steps: names.max(20).default([]).describe("Declared steps to take first, in order."),
    avoid: z
      .object({ tools: names.max(20).default([]), decisions: names.max(20).default([]) })
      .prefault({})
      .describe("Tools not to call, and decisions not to make."),
    overrides: names.max(100).default([]).describe("The lessons that give way to this one, by their files' names."),
    ...Object.fromEntries(
      FILE_SECTIONS.map(({ key, schema, mayBeWithheld }) => [
        key,
        (mayBeWithheld ? z.union([z.literal(WITHHELD), schema], "Write its text, or `withheld`") : schema).optional(),
      ]),
    ),
  },
  "A lesson's file holds keys such as `kind:`, `when:` and `do:`",
);

export const lessonJsonSchema = jsonSchemaOf(fileSchema);

/** The key in a file for each part of a lesson that has another name there. */
const KEYS: Record<string, string> = { trigger: "when", exceptions: "unless", action: "do", scope: "team" };

export interface ReadLesson extends LessonFile {
  path: string;
  /** The line of a part of the lesson, such as `trigger`. */
  lineOf(part: string): number;
  /** Why the lesson does not fit its kind, or a guard blocks it. */
  problemUnder(kind: KindSpec): FileError | undefined;
}

/** A choice as the kind spells it, so that `Gold` matches the same cases here as it does once it is pushed. */
const asKnown = (known: readonly string[] | undefined, name: string) => spelledAs(known ?? [], name) ?? name;

function respelled(kind: KindSpec | undefined, condition: Condition): Condition {
  if (!kind || (condition.op !== "in" && condition.op !== "notIn")) return condition;
  const choices = factNamed(kind, renamerOf(kind)?.fact(condition.fact) ?? condition.fact)?.choices;
  return { ...condition, value: [...new Set(condition.value.map((value) => asKnown(choices, value)))] };
}

/** Reads each parameter's constant as the kind types it, so that the choice `1e3` does not become 1000. */
function readAction(file: YamlFile, action: Draft["action"], kind: KindSpec | undefined) {
  const renamer = kind && renamerOf(kind);
  const entries = Object.entries(action).map(([name, rule]) => {
    const source = rule === null ? undefined : file.sourceAt(["do", name]);
    const field = kind?.parameters.find((one) => one.name === (renamer?.parameter(name) ?? name));
    if (source === undefined || !field) return [name, rule];
    if (field.type === "choice") return [name, asKnown(field.choices, source)];
    return [name, field.type === "boolean" ? (booleanIn(source) ?? rule) : rule];
  });
  return { ...Object.fromEntries(entries), decision: action.decision && asKnown(kind?.decisions, action.decision) };
}

export function readLessonFile(name: string, path: string, text: string, kinds: readonly KindSpec[]): ReadLesson {
  const file = new YamlFile(path, text, lessonJsonSchema);
  const { kind, level, team, when, unless, do: action, steps, avoid, overrides, ...rest } = file.parse(fileSchema);
  const trigger = when === ALWAYS ? [] : readConditions(when, ["when"]);
  const exceptions = unless.map((one, index) => readConditions(one, ["unless", index]));
  for (const all of [trigger, ...exceptions]) {
    const extra = all[MAX_CONDITIONS];
    if (extra) throw file.error(extra.path, `At most ${MAX_CONDITIONS} conditions may be combined`);
  }
  const valueIn = ({ key }: { key: string }) => (rest as Record<string, unknown>)[key];
  const [section, second] = FILE_SECTIONS.filter((one) => valueIn(one) !== undefined);
  if (section && second)
    throw file.error([second.key], `A lesson has \`${section.key}\` or \`${second.key}\`, not both`);
  const withheld = !!section && valueIn(section) === WITHHELD;
  const spec = kinds.find((one) => one.name === kind);
  const lesson = file.parse(draftSchema, {
    trigger: trigger.map(({ condition }) => respelled(spec, condition)),
    exceptions: exceptions.map((all) => all.map(({ condition }) => respelled(spec, condition))),
    action: readAction(file, action, spec),
    steps,
    avoid: { ...avoid, decisions: avoid.decisions.map((name) => asKnown(spec?.decisions, name)) },
    overrides,
    level,
    scope: team === undefined ? undefined : { type: "team", id: team },
    ...(section && { [section.key]: withheld ? {} : (section.read?.(valueIn(section)) ?? valueIn(section)) }),
  });
  const pathOf = (part: string): Path => [KEYS[part] ?? part];

  function problemUnder(spec: KindSpec) {
    for (const { condition, path } of [...trigger, ...exceptions.flat()]) {
      const alone = renameLesson(spec, { ...draftSchema.parse(NO_ADVICE), trigger: [respelled(spec, condition)] });
      const issue = validateLesson(spec, alone);
      if (issue?.part === "trigger") return file.error(path, issue.problem);
    }
    if (withheld) return undefined;
    const renamed = renameLesson(spec, lesson);
    const issue = validateLesson(spec, renamed);
    if (issue) return file.error(pathOf(issue.part), issue.problem);
    const block = guard(spec, renamed);
    return block && file.error(section ? [section.key] : ["when"], `The lesson is blocked. ${block.message}`);
  }
  return { name, path, kind, lesson, withheld, lineOf: (part) => file.lineOf(pathOf(part)), problemUnder };
}

const NO_ADVICE = { trigger: [], action: { decision: null } };

const WITHHELD_COMMENT =
  "Its text is a person's own words, so it stays in Overrule. To replace it, write your own here.";

/** `depth` is the number of subfolders that the file is in. */
export function writeLessonFile({ kind, lesson, withheld }: LessonFile, depth = 0) {
  const { trigger, exceptions, action, steps, avoid, overrides, scope, level } = lesson;
  const { decision, ...parameters } = action;
  const section = exporterOf(lesson).file;
  const filled = <Value extends object>(value: Value) => (Object.keys(value).length > 0 ? value : undefined);
  const avoided = Object.entries(avoid).filter(([, list]) => list.length > 0);
  const value = {
    kind,
    level,
    team: scope.type === "team" ? scope.id : undefined,
    when: trigger.length > 0 ? writeConditions(trigger) : ALWAYS,
    unless: filled(exceptions.map(writeConditions)),
    do: filled({ ...(decision !== null && { decision }), ...parameters }),
    steps: filled(steps),
    avoid: filled(Object.fromEntries(avoided)),
    overrides: filled(overrides),
    ...(section && { [section.key]: withheld ? WITHHELD : (section.write?.(lesson) ?? lesson[section.key]) }),
  };
  const isInline = (keys: unknown[]) => keys.length > 1 && ["when", "unless", "do"].includes(String(keys[0]));
  return toYaml(value, "../".repeat(depth) + LESSON_SCHEMA_FILE, isInline, withheld ? WITHHELD_COMMENT : undefined);
}
