import { z } from "zod";
import type { Condition } from "../condition/condition.ts";
import { describeIssues } from "../problem.ts";
import { type Field, type KindSpec, kindSpecSchema } from "./spec.ts";

type ActionSchema = z.ZodObject<{ decision: z.ZodType<string> }>;

interface KindOptions<Facts extends z.ZodObject, Action extends ActionSchema, Step extends string> {
  name: string;
  /** The agent's tool call that carries its proposal. */
  tool?: string;
  /** Reads that call's arguments, where they hold more than the action. */
  proposal?: (args: Record<string, unknown>) => { action: unknown; caseId?: unknown; rationale?: unknown };
  facts: Facts;
  action: Action;
  /** The fields of the agent's shared state whose values a trace may hold. */
  state?: z.ZodObject;
  /** What a person may do before deciding, each with its wording: `{ carrier: "open the carrier's record" }`. */
  steps?: Record<Step, string>;
  /** The numeric fact that measures what is at risk. Lessons reach only a little beyond its values in their evidence. */
  stakes?: keyof z.infer<Facts> & string;
  /** The written policy, shown to reviewers. */
  policy?: string;
  impact?: "normal" | "high";
  /** Absolute rules that no lesson may cross. */
  limits?: { never: z.infer<Action>["decision"]; when: Condition[] }[];
  /** Facts and words that no lesson may use, beyond the built-in protected traits. */
  protected?: string[];
}

export interface Kind<
  Facts extends z.ZodObject = z.ZodObject,
  Action extends ActionSchema = ActionSchema,
  Step extends string = string,
> extends Pick<KindOptions<Facts, Action, Step>, "name" | "tool" | "proposal" | "facts" | "action" | "steps"> {
  spec: KindSpec;
}

/** Declares a type of decision. Throws here, where it is declared, if a schema cannot be stored. */
export function defineKind<Facts extends z.ZodObject, Action extends ActionSchema, Step extends string = never>(
  options: KindOptions<Facts, Action, Step>,
): Kind<Facts, Action, Step> {
  const compile = (part: string, schema?: z.ZodObject) =>
    Object.entries(schema?.shape ?? {}).map(([name, field]) => compileField(`${options.name}.${part}`, name, field));
  const action = compile("action", options.action);
  const decisions = action.find((field) => field.name === "decision")?.choices;
  if (!decisions) throw new Error(`${options.name}.action needs a "decision" that is a z.enum([...]).`);

  const spec = kindSpecSchema.safeParse({
    ...options,
    format: 1,
    facts: compile("facts", options.facts),
    decisions,
    parameters: action.filter((field) => field.name !== "decision"),
    state: compile("state", options.state),
    steps: Object.entries(options.steps ?? {}).map(([name, description]) => ({ name, description })),
  });
  if (!spec.success) throw new Error(`The kind "${options.name}" is not valid. ${describeIssues(spec.error)}`);
  return { ...options, spec: spec.data };
}

function compileField(owner: string, name: string, schema: z.ZodType): Field {
  const whole = z.toJSONSchema(schema, {
    unrepresentable: "any",
    override: ({ zodSchema, jsonSchema }) => {
      if (zodSchema._zod.def.type === "date") Object.assign(jsonSchema, { type: "string", format: "date" });
    },
  });
  const present = whole.anyOf?.filter((option) => option.type !== "null");
  const json = present?.length === 1 ? { ...present[0], ...whole } : whole;
  const [type, ...otherTypes] = [json.type].flat().filter((option) => option !== "null");
  const { title, description, ordered, currency } = json as Partial<Field>;
  const field = { name, title, description, ordered, currency };

  if (otherTypes.length === 0) {
    if (type === "number" || type === "integer" || type === "boolean") return { ...field, type };
    if (type === "string") {
      const choices = json.enum ?? (json.const === undefined ? undefined : [json.const]);
      if (choices) return { ...field, type: "choice", choices: choices.map(String) };
      return { ...field, type: json.format === "date" || json.format === "date-time" ? "date" : "text" };
    }
  }
  throw new Error(
    `${owner}.${name} cannot be stored. Declare it as a number, boolean, enum, date or string; flatten objects and lists.`,
  );
}
