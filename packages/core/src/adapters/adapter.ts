import { z } from "zod";
import { nameSchema } from "../names.ts";
import { versionRefSchema } from "../trace/trace.ts";
import { adapterPromptSchema } from "./prompt.ts";

/** A model's name on the Hugging Face hub, such as `HuggingFaceTB/SmolLM2-360M-Instruct`. Never a path. */
export const baseModelSchema = z
  .string()
  .max(200)
  .regex(/^\w[\w.-]*(\/\w[\w.-]*)?$/, "Give the model's name on the hub, such as Qwen/Qwen2.5-1.5B-Instruct");

export const ADAPTER_FILES = ["adapter_config.json", "adapter_model.safetensors", "adapter.gguf"] as const;
export type AdapterFileName = (typeof ADAPTER_FILES)[number];

export const adapterFileSchema = z.object({ name: z.enum(ADAPTER_FILES), bytes: z.int(), sha256: z.string() });
export type AdapterFile = z.infer<typeof adapterFileSchema>;

/** Files travel and are stored in parts of this size. */
export const ADAPTER_PART_BYTES = 192 * 1024;

/** The name of an adapter on a model server, and of its folder there. */
export const servedName = (id: string) => `overrule-${id}`;

export const TRAINING_FAILURES = ["model_unavailable", "unsupported_model", "out_of_memory", "error"] as const;

/** An adapter in one of the last four has no files. */
export const ADAPTER_STATUSES = [
  ...["queued", "training", "proposed", "approved"],
  ...["failed", "rejected", "retired", "erased"],
] as const;
export type AdapterStatus = (typeof ADAPTER_STATUSES)[number];

export const evaluationSchema = z.object({
  verdict: z.enum(["pass", "fail"]),
  /** Why it fails, and what a reviewer should know. */
  notes: z.array(z.string()),
  parameters: z.int(),
  baseParameters: z.int(),
  lessons: z.array(
    z.object({
      id: nameSchema,
      /** Cases that the lesson matches, and on how many the model obeyed it with the adapter and alone. */
      cases: z.int(),
      obeyed: z.int(),
      obeyedAlone: z.int(),
      /** Cases that it does not match, and on how many the adapter changed the model's action. */
      nearMisses: z.int(),
      spilled: z.int(),
    }),
  ),
});
export type Evaluation = z.infer<typeof evaluationSchema>;

export const adapterSchema = z.object({
  id: z.uuid(),
  kind: z.string(),
  baseModel: z.string(),
  /** The commit of the base model's repository, if it came from the hub. */
  baseRevision: z.string().nullable(),
  lessons: z.array(versionRefSchema.extend({ title: z.string() })),
  /** The corrections that its examples came from. */
  traces: z.array(z.string()),
  prompt: adapterPromptSchema,
  examples: z.object({ corrections: z.int(), madeUp: z.int(), nearMisses: z.int() }),
  status: z.enum(ADAPTER_STATUSES),
  /** The share of its training that is done, from 0 to 1. */
  progress: z.number(),
  /** Whether recall names it now. */
  inUse: z.boolean(),
  /** Why it failed, was deleted, cannot be approved or is not in use. */
  problem: z.string().nullable(),
  evaluation: evaluationSchema.nullable(),
  files: z.array(adapterFileSchema),
  createdAt: z.iso.datetime(),
  changedAt: z.iso.datetime(),
  changedBy: z.string().nullable(),
});
export type Adapter = z.infer<typeof adapterSchema>;

/** The status as a person reads it. */
export function describeAdapterStatus({ status, progress, inUse, problem }: Adapter) {
  if (status === "training") return `training (${Math.floor(progress * 100)}%)`;
  if (status === "proposed") return problem ? "cannot be approved" : "waits for review";
  if (status === "approved") return inUse ? "in use" : "not in use";
  return status === "queued" ? "waits for a trainer" : status;
}

export const describeAdapterSize = ({ parameters, baseParameters }: Evaluation) =>
  `${parameters.toLocaleString("en-US")} parameters, ${((parameters / baseParameters) * 100).toFixed(2)}% of the base model`;
