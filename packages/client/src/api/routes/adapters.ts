import {
  ADAPTER_FILES,
  ADAPTER_PART_BYTES,
  adapterFileSchema,
  adapterPromptSchema,
  adapterSchema,
  anyObjectSchema,
  baseModelSchema,
  nameSchema,
  TRAINING_FAILURES,
} from "@overrule/core";
import { z } from "zod";
import { as, grounds, nothing, queryNumber, route } from "../route.ts";

const MAX_FILE_BYTES = 128 * 2 ** 20;
const LAST_PART = Math.floor(MAX_FILE_BYTES / ADAPTER_PART_BYTES) - 1;

const adapterId = z.object({ id: z.uuid() });
const lease = z.object({ id: z.uuid(), attempt: z.int().min(1).max(1000) });
const messages = z.array(z.object({ role: z.string(), content: z.string() }));
const answer = z.string().max(10_000);

export const adaptersApi = {
  "GET /v1/adapters": route(
    "List the LoRA adapters, newest first",
    ["reviewer"],
    z.object({ kind: nameSchema.optional() }),
    z.object({ adapters: z.array(adapterSchema) }),
  ),
  "POST /v1/adapters": route(
    "Queue the training of one adapter, for an active lesson or a group of one kind's",
    ["reviewer"],
    z.object({
      lessons: z.array(nameSchema).min(1).max(10),
      baseModel: baseModelSchema,
      prompt: adapterPromptSchema.prefault({}),
      /** Matching cases to train on, for each lesson. Half as many near misses are added. */
      examples: z.int().min(8).max(500).default(64),
      epochs: z.int().min(1).max(20).default(2),
      as,
    }),
    adapterSchema,
  ),
  "POST /v1/adapters/{id}/approve": route(
    "Let recall name an adapter that passed its evaluation",
    ["reviewer"],
    adapterId.extend({
      as,
      /** An admin's word that the person in `as` is qualified for a high-impact kind. */
      qualified: z.boolean().default(false),
    }),
    adapterSchema,
  ),
  "POST /v1/adapters/{id}/retire": route(
    "Cancel, reject or retire an adapter, and delete its files",
    ["reviewer"],
    adapterId.extend({ why: grounds.default("other"), as }),
    adapterSchema,
  ),

  "GET /v1/adapter-files": route(
    "The files that a model server should hold: those of the approved adapters for a base model",
    ["agent"],
    z.object({ baseModel: baseModelSchema }),
    z.object({ adapters: z.array(adapterId.extend({ files: z.array(adapterFileSchema) })) }),
  ),
  "GET /v1/adapter-files/{id}": route(
    `One part of an approved adapter's file, as base64. Each part but the last has ${ADAPTER_PART_BYTES} bytes`,
    ["agent"],
    adapterId.extend({ name: z.enum(ADAPTER_FILES), part: queryNumber.min(0).max(LAST_PART) }),
    z.object({ data: z.string() }),
  ),

  "POST /v1/training/lease": route(
    "Lease the next training job, if one is waiting",
    ["trainer"],
    nothing,
    z.object({
      /** The lease runs out `seconds` after it was last renewed. */
      job: lease
        .extend({
          seconds: z.number(),
          adapter: z.uuid(),
          baseModel: z.string(),
          epochs: z.int(),
          partBytes: z.int(),
          chatTemplate: z.string().nullable(),
          tools: z.array(anyObjectSchema).nullable(),
          /** `answer` is null where the base model's own answer must be kept. */
          examples: z.array(z.object({ messages, answer: anyObjectSchema.nullable() })),
          tests: z.array(messages),
        })
        .nullable(),
      /** The adapters that are queued or in training. A trainer deletes its checkpoints of any other. */
      unfinished: z.array(z.uuid()),
    }),
  ),
  "POST /v1/training/{id}/renew": route(
    "Keep a training job's lease from running out, and report its progress",
    ["trainer"],
    lease.extend({ progress: z.number().min(0).max(1) }),
    nothing,
  ),
  "POST /v1/training/{id}/files": route(
    "Upload one part of a trained adapter's file, as base64. Part 0 starts the file again",
    ["trainer"],
    lease.extend({
      name: z.enum(ADAPTER_FILES),
      part: z.int().min(0).max(LAST_PART, "A file may have 128 MB at most"),
      data: z
        .base64()
        .min(4)
        .max((ADAPTER_PART_BYTES / 3) * 4),
    }),
    nothing,
  ),
  "POST /v1/training/{id}/finish": route(
    "Finish a training job with the model's raw answers to its tests, in order. The runtime scores them",
    ["trainer"],
    lease.extend({
      base: z.object({
        parameters: z.int().positive(),
        revision: z
          .string()
          .regex(/^[0-9a-f]{7,64}$/)
          .nullable(),
      }),
      answers: z.array(z.object({ base: answer, adapter: answer })).max(1000),
    }),
    nothing,
  ),
  "POST /v1/training/{id}/release": route(
    "Give a training job back to be resumed, or with `failure` end it",
    ["trainer"],
    lease.extend({ failure: z.enum(TRAINING_FAILURES).optional() }),
    nothing,
  ),
};
