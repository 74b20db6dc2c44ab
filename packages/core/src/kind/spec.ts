import { z } from "zod";
import { conditionSchema } from "../condition/condition.ts";
import type { Derivation } from "../derived/field.ts";
import { factNamed } from "../derived/field.ts";
import { nameSchema } from "../names.ts";
import { checkEditable, checkJudged, checkLimits, checkStakes } from "./checks.ts";
import { languagesSchema } from "./languages.ts";
import { checkRenamed, renamedSchema } from "./renamed.ts";

/** One declared value: a fact, an action's parameter, or a piece of shared state. */
const fieldSchema = z.object({
  name: nameSchema,
  type: z.enum(["number", "integer", "boolean", "choice", "date", "text"]),
  title: z.string().max(200).optional(),
  description: z.string().max(1000).optional(),
  choices: z.array(nameSchema).max(1000).optional(),
  /** Values beyond `choices` are accepted. */
  open: z.boolean().optional(),
  /** `choices` run from least to most. */
  ordered: z.boolean().optional(),
  /** A date that is stored with its time of day, to the minute. */
  time: z.boolean().optional(),
  /** The value names one thing that is not a person, such as a vendor. */
  key: z.boolean().optional(),
  /** `name` is a path into nested values: `order.total`, or `items[].price` for each item of a list. */
  nested: z.boolean().optional(),
  /** The value stands for an id, and means nothing outside its trace. Lessons may only compare, count or copy it. */
  token: z.boolean().optional(),
  /** A fact that the host's server answers from the case's text. */
  judged: z.object({ question: z.string().trim().min(1).max(500) }).optional(),
  currency: z
    .string()
    .regex(/^[A-Z]{3}$/, "Use a three-letter code such as USD")
    .optional(),
});
export type Field = z.infer<typeof fieldSchema> & { derived?: Derivation };

export const isNumeric = (field: Field) => field.type === "number" || field.type === "integer";

const fieldsSchema = z
  .array(fieldSchema)
  .max(500)
  .refine((fields) => new Set(fields.map((field) => field.name)).size === fields.length, "Two fields share a name");

const kindShape = z.object({
  /** Raise it for a field that an older runtime must not ignore. Any other new field is optional, with no default. */
  format: z.literal(1, "This release reads only format 1. Upgrade Overrule wherever the kind is registered"),
  name: nameSchema,
  /** Marks an agent. Its decisions are its tools, and the runtime adds the facts and parameters that it discovers. */
  agent: z
    .object({
      /** The acting tools that the host listed. `decisions` has the learned ones too. */
      acting: z.array(nameSchema).max(200),
      undoMinutes: z.int().min(0).max(525_600).optional(),
      /** Every tool that was seen, with the parameters that most of its calls have. */
      tools: z.array(z.object({ name: nameSchema, arguments: z.array(nameSchema).max(1000) })).max(1000),
      /** The fields that an admin has dropped. They are never stored again. */
      dropped: z.array(z.object({ part: z.enum(["fact", "argument"]), name: nameSchema })).optional(),
    })
    .optional(),
  facts: fieldsSchema,
  decisions: z.array(nameSchema).max(1000),
  /** Decisions beyond `decisions` are accepted. */
  openDecisions: z.boolean().default(false),
  parameters: fieldsSchema.default([]),
  /** The text parameter that is a draft: a trace holds what the person changed in it, and never the text. */
  editable: nameSchema.optional(),
  state: fieldsSchema.default([]),
  /** Of a tool that is not listed, only the name and status are kept. */
  toolFields: z
    .array(z.object({ name: nameSchema, fields: fieldsSchema }))
    .max(100)
    .optional(),
  steps: z
    .array(z.object({ name: nameSchema, description: z.string().max(200) }))
    .max(100)
    .default([]),
  stakes: nameSchema.optional(),
  /** The decisions that put the stakes at risk. */
  commits: z.array(nameSchema).max(1000).optional(),
  /** The decisions that hand the case to a person. */
  handsOff: z.array(nameSchema).max(1000).optional(),
  policy: z.string().max(10_000).optional(),
  impact: z.enum(["normal", "high"]).default("normal"),
  /** How long a lesson stays in recall with nobody confirming it. */
  staleAfterDays: z.int().min(1).max(3650).optional(),
  /** How long a trace is kept after it was received. */
  retentionDays: z.int().min(1).max(36_500).optional(),
  /** Absolute rules: no lesson may advise `never` on a case where all of `when` hold. */
  limits: z
    .array(z.object({ never: nameSchema, when: z.array(conditionSchema).max(10) }))
    .max(100)
    .default([]),
  /** Facts and words that no lesson may use, beyond the built-in protected traits. */
  protected: z.array(nameSchema).max(200).default([]),
  /** More words for a built-in language, or a whole new one, by ISO 639 code. */
  languages: languagesSchema.optional(),
  /** Old names and their new ones. Stored traces and lessons take the new names, and the old ones are still understood. */
  renamed: renamedSchema.optional(),
});
export type KindSpec = z.infer<typeof kindShape>;

/** A kind as it is stored, and as the distiller, console and CLI read it. */
export const kindSpecSchema = kindShape.superRefine((kind, context) => {
  const addIssue = (path: PropertyKey[], message: string) => context.addIssue({ code: "custom", path, message });
  checkStakes(kind, addIssue);
  checkJudged(kind, addIssue);
  checkEditable(kind, addIssue);
  checkLimits(kind, addIssue);
  checkRenamed(kind, addIssue);
});

export const staleAfterDays = (kind: KindSpec) => kind.staleAfterDays ?? 30;

export const retentionDays = (kind: KindSpec) => kind.retentionDays ?? 730;

export { factNamed };

export const toolFields = (kind: KindSpec, name: string | undefined) =>
  kind.toolFields?.find((tool) => tool.name === name)?.fields ?? [];
