import { readFile } from "node:fs/promises";
import type { RunAgentInput } from "@ag-ui/client";
import { type LessonsIn, putLessons, replayMark } from "@overrule/agent";
import {
  casePrompt,
  describeIssues,
  type Field,
  isList,
  type KindSpec,
  nest,
  parsed,
  proposedAt,
  REPLAY_PROP,
} from "@overrule/core";
import { listed } from "@overrule/language";
import { z } from "zod";
import type { PastCase } from "./plan.ts";

const templateSchema = z.strictObject({
  message: z.string().optional(),
  state: z.unknown().optional(),
  tools: z.array(z.object({ name: z.string(), description: z.string(), parameters: z.unknown() })).optional(),
  context: z.array(z.object({ description: z.string(), value: z.string() })).optional(),
  forwardedProps: z.record(z.string(), z.unknown()).optional(),
});

export interface RequestOptions {
  /** Replaces parts of the request, for an agent that expects its case in its own way. */
  template?: z.infer<typeof templateSchema>;
  tool?: string;
  decisionField: string;
  lessonsIn: LessonsIn;
}

export async function readTemplate(file: string) {
  const text = await readFile(file, "utf8").catch((error) => {
    throw new Error(`--request: ${file} cannot be read (${error.code}).`);
  });
  const template = templateSchema.safeParse(parsed(text));
  if (template.success) return template.data;
  const keys = listed(Object.keys(templateSchema.shape), "or");
  throw new Error(`${file} must hold a JSON object with any of ${keys}. ${describeIssues(template.error)}`);
}

const PLACEHOLDER = /\{\{([^{}]+)\}\}/g;

/**
 * Fills in the template. A string that is only a placeholder takes its value's type. Substituted
 * values are never expanded again.
 */
function fillTemplate<Template>(
  template: Template,
  kind: KindSpec,
  { facts, caseId, id }: PastCase["trace"],
): Template {
  function valueFor(name: string) {
    if (name === "facts") return nest(kind.facts, facts);
    if (name === "caseId") return caseId ?? id;
    const fact = kind.facts.find((field) => `facts.${field.name}` === name);
    if (fact) return facts[fact.name] ?? null;
    throw new Error(
      `--request: {{${name}}} is not {{caseId}}, {{facts}}, or {{facts.NAME}} for a fact of "${kind.name}".`,
    );
  }
  const asText = (value: unknown) => (typeof value === "string" ? value : JSON.stringify(value));
  const inText = (text: string) => text.replace(PLACEHOLDER, (_, name) => asText(valueFor(name)));
  const fill = (isText: boolean) => (_: string, part: unknown) => {
    if (typeof part !== "string") return part;
    const whole = !isText && part.match(/^\{\{([^{}]+)\}\}$/)?.[1];
    return whole ? valueFor(whole) : inText(part);
  };
  const parts = Object.entries(template ?? {}).map(([key, part]) => [
    key,
    JSON.parse(JSON.stringify(part), fill(key === "message" || key === "context")),
  ]);
  return Object.fromEntries(parts);
}

const schemaOf = ({ type, choices, open, description }: Omit<Field, "name">) => ({
  type: ["choice", "date", "text"].includes(type) ? "string" : type,
  enum: open ? undefined : choices,
  description: description ?? (open && choices?.length ? `Such as ${choices.slice(0, 50).join(", ")}` : undefined),
});

/** The tool that carries a proposal, as far as the stored kind tells. */
function toolOf(kind: KindSpec, { tool, decisionField }: RequestOptions) {
  const decision = { name: decisionField, type: "choice", choices: kind.decisions, open: kind.openDecisions } as const;
  const properties = Object.fromEntries(
    [decision, ...kind.parameters].map((field) => [
      field.name,
      isList(field) ? { type: "array", items: schemaOf(field) } : schemaOf(field),
    ]),
  );
  return {
    name: tool ?? `decide_${kind.name.replace(/[^\w-]+/g, "_")}`.slice(0, 64),
    description: "Propose your decision on the case.",
    parameters: { type: "object", properties, required: [decisionField, kind.editable ?? []].flat() },
  };
}

/** One run's request, in a thread of its own. It names no real case unless the template does. */
export function requestFor(kind: KindSpec, trace: PastCase["trace"], lessons: string, asking: RequestOptions) {
  const given = fillTemplate(asking.template, kind, trace) ?? {};
  const tool = toolOf(kind, asking);
  const content =
    given.message ??
    `${casePrompt(kind, trace.facts, proposedAt(trace))}\nPropose your decision by calling ${tool.name}.`;
  const input: RunAgentInput = {
    threadId: crypto.randomUUID(),
    runId: crypto.randomUUID(),
    messages: [{ id: crypto.randomUUID(), role: "user", content }],
    state: given.state ?? { case: { kind: kind.name, facts: nest(kind.facts, trace.facts) } },
    tools: given.tools ?? [tool],
    context: given.context ?? [],
    forwardedProps: { ...given.forwardedProps, [REPLAY_PROP]: replayMark() },
  };
  return putLessons(input, lessons, asking.lessonsIn);
}
