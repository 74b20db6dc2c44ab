import { z } from "zod";
import type { Condition } from "../condition/condition.ts";
import type { Editable } from "../edits/editable.ts";
import type { Languages } from "../kind/languages.ts";
import { isList } from "../kind/path.ts";
import type { Renamed } from "../kind/renamed.ts";
import { type Field, type KindSpec, kindSpecSchema } from "../kind/spec.ts";
import { describeIssues } from "../problem.ts";

type ActionSchema = z.ZodObject<{ decision: z.ZodType<string> }>;

/** A proposal, as a host's mapping finds it. Only the action's declared fields are kept. */
export interface Reading {
  action: unknown;
  caseId?: unknown;
  rationale?: unknown;
}

// biome-ignore lint/suspicious/noExplicitAny: the host knows the shape of its own agent's JSON
type Json = any;
type Mapping<From> = (from: From) => Reading | null | undefined | false;

export interface Interrupt {
  id: string;
  reason: string;
  message?: string;
  toolCallId?: string;
  metadata?: Json;
}

/** A fact's key, a path such as `order.total`, or a derived fact such as `sum(items[].price)`. */
type FactName<Facts extends z.ZodObject> =
  (keyof z.infer<Facts> & string) | `${keyof z.infer<Facts> & string}.${string}` | `${string}(${string})`;

interface KindOptions<Facts extends z.ZodObject, Action extends ActionSchema, Step extends string> {
  /** Traces and lessons are stored under it. */
  name: string;
  /** The agent's tool call that carries its proposal. */
  tool?: string;
  /** Reads that call's arguments, where they hold more than the action. */
  fromTool?: Mapping<Record<string, Json>>;
  /** Finds a proposal in an interrupt. One that points at a call of `tool` needs no mapping. */
  fromInterrupt?: Mapping<Interrupt>;
  /** Finds a proposal in the agent's shared state. A person who changes it there has decided otherwise. */
  fromState?: Mapping<Json>;
  /** Turns the host's own answer to the agent into `true`, `false`, an action, or `{ approved, editedArgs, reason }`. */
  fromAnswer?(answer: Json, proposed: z.infer<Action>): unknown;
  /** The decision that a plain "no" stands for. With two decisions, it is the one that was not proposed. */
  rejected?: z.infer<Action>["decision"];
  /** Numbers, booleans, enums, dates, strings, and objects and lists of those: all that a condition may read, and all of a case that is stored. */
  facts: Facts;
  /** A `decision` that is a `z.enum`, and any parameters. */
  action: Action;
  /** The text parameter that is a draft, stored only as what the person changed: `editable("reply")`. */
  editable?: Editable;
  /** The fields of the agent's shared state whose values a trace may hold. */
  state?: z.ZodObject;
  /** The fields of other tools' arguments and results that a trace may hold, by tool. */
  toolFields?: Record<string, z.ZodObject>;
  /** What a person may do before deciding, each with its wording: `{ carrier: "open the carrier's record" }`. */
  steps?: Record<Step, string>;
  /** The numeric fact that measures what is at risk. Lessons reach only a little beyond its values in their evidence. */
  stakes?: FactName<Facts>;
  /** The decisions that put the stakes at risk. Defaults to all but hand-offs and refusals, going by their English names. */
  commits?: z.infer<Action>["decision"][];
  /** The decisions that hand the case to a person. Defaults to those with a name such as "escalate". */
  handsOff?: z.infer<Action>["decision"][];
  /** Facts that each name one thing that is not a person, such as a vendor. A lesson can be a table by one of them. */
  keys?: FactName<Facts>[];
  /** The written policy, shown to reviewers. */
  policy?: string;
  /** A lesson of a high-impact kind needs a qualified reviewer who is not the only source of its evidence. */
  impact?: "normal" | "high";
  /** A lesson that nobody has confirmed for this many days leaves recall until it is renewed. Defaults to 30. */
  staleAfterDays?: number;
  /** A trace is deleted this many days after it was received. Defaults to 730. */
  retentionDays?: number;
  /** Absolute rules that no lesson may cross. */
  limits?: { never: z.infer<Action>["decision"]; when: Condition[] }[];
  /** Facts and words that no lesson may use, beyond the built-in protected traits. */
  protected?: string[];
  /** More words for a built-in language, or a whole new one: `{ es: { oneOff: ["de chiripa"] } }`. */
  languages?: Languages;
  /** Old names and their new ones, which the history and lessons then follow: `{ facts: { tier: "loyaltyTier" } }`. */
  renamed?: Renamed;
}

type Mappings = "tool" | "fromTool" | "fromInterrupt" | "fromState" | "fromAnswer" | "rejected";

export interface Kind<
  Facts extends z.ZodObject = z.ZodObject,
  Action extends ActionSchema = ActionSchema,
  Step extends string = string,
> extends Pick<KindOptions<Facts, Action, Step>, Mappings | "editable" | "name" | "facts" | "action" | "steps"> {
  spec: KindSpec;
}

/** Declares a type of decision. Throws here, where it is declared, if a schema cannot be stored. */
export function defineKind<Facts extends z.ZodObject, Action extends ActionSchema, Step extends string = never>(
  options: KindOptions<Facts, Action, Step>,
): Kind<Facts, Action, Step> {
  const { name, rejected, keys = [] } = options;
  for (const part of ["action", "facts", "state"] as const) assertStorable(`${name}.${part}`, options[part]);
  for (const [tool, fields] of Object.entries(options.toolFields ?? {}))
    assertStorable(`${name}.toolFields.${tool}`, fields);
  const kind = compileKind(options);
  const { decisions, openDecisions, facts } = kind.spec;
  if (!openDecisions && decisions.length === 0)
    throw new Error(`${name}.action needs a "decision" that is a z.enum([...]), or with keys a z.string().`);
  if (rejected !== undefined && !openDecisions && !decisions.includes(rejected))
    throw new Error(`${name}.rejected is "${rejected}". Make it one of the kind's decisions.`);
  const listInList = kind.spec.parameters.find((field) => field.nested && field.name.split("[]").length > 2);
  if (listInList)
    throw new Error(`${name}.action.${listInList.name} is a list within a list, which only a fact may be.`);
  for (const key of keys) {
    if (!facts.some((fact) => fact.name === key && fact.key && !isList(fact)))
      throw new Error(`${name}.keys names "${key}". Declare it among the facts, as a z.string() or a z.enum([...]).`);
  }
  const spec = kindSpecSchema.safeParse({ ...kind.spec, languages: options.languages, renamed: options.renamed });
  if (!spec.success) throw new Error(`The kind "${name}" is not valid. ${describeIssues(spec.error)}`);
  return { ...kind, spec: spec.data };
}

function assertStorable(part: string, schema?: z.ZodObject) {
  fieldsOf(schema, ({ name, judged, nested }, parts) => {
    if (parts.length > 0 && !judged && !/[.[]/.test((nested ? "" : name) + parts.map(([key]) => key))) return;
    throw new Error(
      `${part}.${name} cannot be stored. Declare it as a number, boolean, enum, date or string, or as an object or list of those whose keys hold no "." or "[".`,
    );
  });
}

/** `defineKind` without its validation, for a browser's production bundle. The server validates the same kind. */
export function compileKind<Facts extends z.ZodObject, Action extends ActionSchema, Step extends string = never>(
  options: KindOptions<Facts, Action, Step>,
): Kind<Facts, Action, Step> {
  const keys: string[] = options.keys ?? [];
  const action = fieldsOf(options.action);
  const decision = action.find((field) => field.name === "decision");

  const spec: KindSpec = {
    format: 1,
    name: options.name,
    facts: fieldsOf(options.facts).map((fact) => (keys.includes(fact.name) ? asKey(fact) : fact)),
    decisions: decision?.choices ?? [],
    openDecisions: decision?.type === "text" && keys.length > 0,
    parameters: action.filter((field) => field !== decision),
    editable: options.editable?.parameter,
    state: fieldsOf(options.state),
    ...(options.toolFields && {
      toolFields: Object.entries(options.toolFields).map(([name, fields]) => ({ name, fields: fieldsOf(fields) })),
    }),
    steps: Object.entries<string>(options.steps ?? {}).map(([name, description]) => ({ name, description })),
    stakes: options.stakes,
    commits: options.commits,
    handsOff: options.handsOff,
    policy: options.policy,
    impact: options.impact ?? "normal",
    staleAfterDays: options.staleAfterDays,
    retentionDays: options.retentionDays,
    limits: options.limits ?? [],
    protected: options.protected ?? [],
  };
  return { ...options, spec };
}

/** A key takes any value: tomorrow brings a vendor that nobody has declared. Only a string or an enum can be one. */
const asKey = (fact: Field): Field =>
  fact.type === "text" || fact.type === "choice"
    ? { ...fact, type: "choice", key: true, open: true, choices: fact.choices?.slice(0, 1000) ?? [] }
    : fact;

type JsonSchema = z.core.JSONSchema.JSONSchema;

const jsonSchemaOf = (schema: z.ZodType): JsonSchema =>
  z.toJSONSchema(schema, {
    unrepresentable: "any",
    override: ({ zodSchema, jsonSchema }) => {
      if (zodSchema._zod.def.type === "date") Object.assign(jsonSchema, { type: "string", format: "date-time" });
    },
  });

/** Called for each part of a schema that is not a leaf, with what it holds. */
type OnBranch = (field: Omit<Field, "type">, parts: [key: string, schema: unknown][]) => void;

/** Flattens a schema into one field for each leaf, named by its path. */
const fieldsOf = (schema?: z.ZodObject, onBranch?: OnBranch) =>
  Object.entries(schema?.shape ?? {}).flatMap(([key, field]) => compileFields(key, jsonSchemaOf(field), onBranch));

function compileFields(name: string, whole: JsonSchema, onBranch?: OnBranch, nested?: true): Field[] {
  const present = whole.anyOf?.filter((option) => option.type !== "null");
  const json = present?.length === 1 ? { ...present[0], ...whole } : whole;
  const types = [json.type].flat().filter((option) => option !== "null");
  const type = types.length === 1 && types[0];
  const { title, description, ordered, currency, judged } = json as Partial<Field>;
  const field = { name, title, description, ordered, currency, judged, nested };

  if (type === "number" || type === "integer" || type === "boolean") return [{ ...field, type }];
  if (type === "string") {
    const choices = json.enum ?? (json.const === undefined ? undefined : [json.const]);
    if (choices) return [{ ...field, type: "choice", choices: choices.map(String) }];
    const time = json.format === "date-time" || undefined;
    return [{ ...field, type: time || json.format === "date" ? "date" : "text", time }];
  }
  const parts = Object.entries(
    type === "array" && !json.prefixItems ? { "": json.items ?? {} } : (type === "object" && json.properties) || {},
  );
  onBranch?.(field, parts);
  return parts.flatMap(([key, part]) =>
    compileFields(type === "array" ? `${name}[]` : `${name}.${key}`, part as JsonSchema, onBranch, true),
  );
}
