import { listed } from "@overrule/language";
import { parsed } from "../json.ts";
import type { KindSpec } from "../kind/spec.ts";
import type { Version } from "../lesson/lesson.ts";
import { describeIssues } from "../problem.ts";
import { sourceFacts, trainableFacts } from "./eligibility.ts";
import { type AdapterPrompt, BUILT_IN_PLACEHOLDERS, placeholdersIn, requiredArguments, toolsSchema } from "./prompt.ts";

function problemWithTool(kind: KindSpec, prompt: AdapterPrompt) {
  const tools = toolsSchema.safeParse(parsed(prompt.tools));
  if (!tools.success) return `tools: give a list of { name, description, parameters }. ${describeIssues(tools.error)}`;
  if (prompt.answer !== "tool") return undefined;
  const tool = tools.data.find(({ name }) => name === prompt.tool);
  if (!tool) return "tool: name the one of the tools that carries the decision.";
  const declared = kind.parameters.flatMap(({ name, type }) => (type === "text" ? [] : name.split(/[.[]/, 1)));
  const known = ["decision", ...declared, ...Object.keys(prompt.arguments ?? {})];
  const missing = requiredArguments(prompt).find((name) => !known.includes(name));
  if (missing === undefined) return undefined;
  return `arguments: ${tool.name} requires "${missing}", which the adapter would learn to leave out. Give a template for it.`;
}

/** Why examples of this shape could not teach these lessons. */
export function problemWithPrompt(kind: KindSpec, prompt: AdapterPrompt, lessons: readonly Version[]) {
  const known = [...BUILT_IN_PLACEHOLDERS, ...trainableFacts(kind).map(({ name }) => name)];
  const used = [prompt.case ?? "", ...Object.values(prompt.arguments ?? {})].flatMap(placeholdersIn);
  const unknown = used.find((name) => !known.includes(name));
  if (unknown !== undefined)
    return `{{${unknown}}} is not a fact that an example may hold. Use ${listed(known, "or")}.`;

  const shown = placeholdersIn(prompt.case ?? "{{facts}}");
  for (const lesson of lessons) {
    const hidden = sourceFacts(kind, lesson).find(({ name }) => !shown.includes(name) && !shown.includes("facts"));
    if (hidden) return `case: lesson ${lesson.id} reads "${hidden.name}". Add {{${hidden.name}}} or {{facts}}.`;
    const setsParameter = Object.entries(lesson.action).some(([name, rule]) => name !== "decision" && rule !== null);
    if (setsParameter && prompt.answer === "decision")
      return `answer: lesson ${lesson.id} sets a parameter, which a decision alone cannot hold. Use "json" or "tool".`;
  }
  return prompt.tools !== undefined || prompt.answer === "tool" ? problemWithTool(kind, prompt) : undefined;
}
