import { z } from "zod";
import { DAY_MS, dateOf } from "../days.ts";
import { argumentsIn, asObject, parsed } from "../json.ts";
import { casePrompt } from "../kind/case-prompt.ts";
import type { Action, Facts } from "../kind/facts.ts";
import { minimize, minimizeAction } from "../kind/minimize.ts";
import { nest } from "../kind/nest.ts";
import type { KindSpec } from "../kind/spec.ts";
import { extractJsonObject, withoutReasoning } from "../model-answer.ts";
import { nameSchema } from "../names.ts";

const toolSchema = z.strictObject({
  name: nameSchema,
  description: z.string().max(5000).optional(),
  /** A JSON Schema. */
  parameters: z.record(z.string(), z.unknown()),
});

/** How the host asks its model about a case. An adapter is trained and evaluated on prompts of this shape. */
export const adapterPromptSchema = z.strictObject({
  /** Defaults to the kind's policy, and a line that says how to answer. */
  system: z.string().max(20_000).optional(),
  /** The user's message, with `{{name}}` for a fact, `{{facts}}` for all as JSON, `{{today}}` and `{{id}}`. */
  case: z.string().max(5000).optional(),
  /** The action as JSON, the decision alone, or a call of `tool`. */
  answer: z.enum(["json", "decision", "tool"]).default("json"),
  /** Every tool that the model is offered, as JSON text, since a database would reorder an object's keys. */
  tools: z.string().max(50_000).optional(),
  tool: nameSchema.optional(),
  /** Templates for the answer's other fields, such as `{ "orderId": "{{id}}" }`. */
  arguments: z.record(nameSchema, z.string().max(500)).optional(),
  /** The Jinja chat template that the server uses, if it is not the base model's own. */
  chatTemplate: z.string().max(50_000).optional(),
});
export type AdapterPrompt = z.infer<typeof adapterPromptSchema>;

export const toolsSchema = z.array(toolSchema).min(1).max(100);

/** The arguments that an answer must have, where it is a tool call. */
export function requiredArguments({ answer, tool, tools }: AdapterPrompt) {
  const called = answer === "tool" && toolsSchema.safeParse(parsed(tools)).data?.find(({ name }) => name === tool);
  return called ? [called.parameters.required ?? []].flat().map(String) : [];
}

/** A case as an example shows it. `id` is made up. */
export interface ShownCase {
  id: string;
  facts: Facts;
  now: number;
}

const PLACEHOLDER = /\{\{\s*([^{}]+?)\s*\}\}/g;

export const placeholdersIn = (template: string) => [...template.matchAll(PLACEHOLDER)].map(([, name = ""]) => name);

export const BUILT_IN_PLACEHOLDERS = ["facts", "today", "id"];

function fill(template: string, kind: KindSpec, { id, facts, now }: ShownCase) {
  const values = new Map<string, unknown>([
    ["facts", JSON.stringify(nest(kind.facts, facts))],
    ["today", dateOf(Math.floor(now / DAY_MS))],
    ["id", id],
    ...Object.entries(facts),
  ]);
  return template.replace(PLACEHOLDER, (_, name) => [values.get(name) ?? "unknown"].flat().join(", "));
}

const HOW_TO_ANSWER = {
  json: () => "Answer with your action, as JSON.",
  decision: ({ decisions }: KindSpec) => `Answer with one of: ${decisions.join(", ")}.`,
  tool: (_: KindSpec, { tool }: AdapterPrompt) => `Propose your decision by calling ${tool}.`,
};

export const systemPromptOf = (kind: KindSpec, prompt: AdapterPrompt) =>
  prompt.system ?? [kind.policy, HOW_TO_ANSWER[prompt.answer](kind, prompt)].filter(Boolean).join("\n\n");

/** In the OpenAI chat format, which chat templates read. */
export function promptMessages(kind: KindSpec, prompt: AdapterPrompt, stored: ShownCase) {
  // Puts the facts back in the kind's order, which a database does not keep.
  const shown = { ...stored, facts: minimize(kind.facts, stored.facts) };
  const system = systemPromptOf(kind, prompt);
  const user = prompt.case === undefined ? casePrompt(kind, shown.facts, shown.now) : fill(prompt.case, kind, shown);
  return [...(system ? [{ role: "system", content: system }] : []), { role: "user", content: user }];
}

export function answerMessage(kind: KindSpec, prompt: AdapterPrompt, shown: ShownCase, { decision, ...rest }: Action) {
  if (prompt.answer === "decision") return { role: "assistant", content: decision };
  const others = Object.entries(prompt.arguments ?? {}).map(([name, template]) => [name, fill(template, kind, shown)]);
  const fields = { decision, ...nest(kind.parameters, minimize(kind.parameters, rest)), ...Object.fromEntries(others) };
  if (prompt.answer === "json") return { role: "assistant", content: JSON.stringify(fields) };
  const call = { id: "call00001", type: "function", function: { name: prompt.tool, arguments: fields } };
  return { role: "assistant", content: "", tool_calls: [call] };
}

function objectIn(text: string) {
  try {
    return asObject(extractJsonObject(text));
  } catch {
    return undefined;
  }
}

/** The action in a model's raw answer, if it has the form that was asked for. */
export function readAnswer(kind: KindSpec, prompt: AdapterPrompt, text: string): Action | undefined {
  if (prompt.answer === "decision") {
    const wordsOf = (some: string) => `${(some.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? []).join(" ")} `;
    const said = wordsOf(withoutReasoning(text));
    const decision = kind.decisions
      .toSorted((a, b) => b.length - a.length)
      .find((one) => said.startsWith(wordsOf(one)));
    return decision === undefined ? undefined : { decision };
  }
  const object = objectIn(text);
  if (prompt.answer === "json") return minimizeAction(kind, object);
  // Chat templates write a call as `{ name, arguments }`, or in Llama 3 as `{ name, parameters }`.
  const given = object?.name === prompt.tool ? (object?.arguments ?? object?.parameters) : undefined;
  return minimizeAction(kind, typeof given === "string" ? argumentsIn(given) : given);
}
