import { z } from "zod";
import { kindSpecSchema } from "../kind/spec.ts";
import { flagInputSchema, flagSchema } from "../lesson/flag.ts";
import { draftSchema, STATUSES, wordingSchema } from "../lesson/lesson.ts";
import { recallSchema } from "../lesson/recall.ts";
import { nameSchema } from "../names.ts";
import {
  LARGEST_BATCH,
  LARGEST_PAGE,
  signedInSchema,
  storedProposalSchema,
  traceInputSchema,
  traceSchema,
  versionRefSchema,
} from "../trace/trace.ts";
import { lessonSchema } from "./lesson-view.ts";
import { ROLES, type Role } from "./roles.ts";

const route = <Input extends z.ZodObject, Output extends z.ZodType>(
  summary: string,
  roles: Role[],
  input: Input,
  output: Output,
) => ({ summary, roles, input, output });

const nothing = z.object({});
const queryNumber = z.coerce.number<number>().int();
const versionPath = z.object({ id: nameSchema, version: queryNumber.min(1).max(2 ** 31 - 1) });
/** The person that a key acts for. A session always acts for its own person. */
const as = nameSchema.optional();
const lessons = z.object({ lessons: z.array(lessonSchema) });
const consent = z.object({ capturing: z.boolean(), basis: z.string().nullable() });
const storedKind = z.object({ version: z.int(), spec: kindSpecSchema });

/**
 * Every route of the runtime. The handler, the client's types and the OpenAPI document all come from this table.
 * One schema covers a route's path, query and body. `admin` may call every route.
 */
export const routes = {
  "GET /v1/consent": route(
    "Whether the signed-in person's decisions are captured",
    ["capture"],
    signedInSchema.partial(),
    consent,
  ),
  "POST /v1/consent": route(
    "Give or withdraw consent",
    ["capture"],
    signedInSchema.partial().extend({ granted: z.boolean() }),
    consent,
  ),

  "GET /v1/kinds": route(
    "The current version of each kind",
    ["agent", "distiller", "reviewer"],
    nothing,
    z.object({ kinds: z.array(storedKind) }),
  ),
  "POST /v1/kinds": route("Register a kind", ["admin"], z.object({ spec: kindSpecSchema }), storedKind),

  "POST /v1/traces": route(
    "Store traces or halves of traces, all or none",
    ["capture"],
    z.object({ traces: z.array(traceInputSchema).max(LARGEST_BATCH) }),
    z.object({ created: z.int(), updated: z.int(), unchanged: z.int() }),
  ),
  "POST /v1/traces/find": route(
    "The proposals that an answer may belong to: those with one of the ids, and the newest of the case",
    ["agent"],
    z.object({ kind: nameSchema, ids: z.array(nameSchema).max(100), caseId: nameSchema.optional() }),
    z.object({ proposals: z.array(storedProposalSchema) }),
  ),
  "GET /v1/traces": route(
    "Page through traces in the order of their last change",
    ["distiller", "reviewer"],
    z.object({
      kind: nameSchema.optional(),
      only: z.enum(["decided", "corrections"]).optional(),
      order: z.enum(["oldest", "newest"]).default("oldest"),
      cursor: z
        .string()
        .regex(/^\d{1,15}$/, "Pass the `next` of the page before")
        .optional(),
      limit: queryNumber.min(1).max(LARGEST_PAGE).default(100),
    }),
    z.object({
      traces: z.array(traceSchema),
      /** The cursor of the next page, or null on the last. */
      next: z.string().nullable(),
      /** The cursor after this page. With one kind, it later gives what has changed since. */
      cursor: z.string().nullable(),
    }),
  ),

  "POST /v1/recall": route(
    "The active lessons that match a case",
    ["agent", "reviewer"],
    z.object({
      kind: nameSchema,
      facts: z.record(z.string(), z.unknown()),
      person: nameSchema.optional(),
      teams: z.array(nameSchema).max(100).optional(),
    }),
    recallSchema,
  ),

  "GET /v1/lessons": route(
    "Lessons, a row for each version",
    ["distiller", "reviewer"],
    z.object({ kind: nameSchema.optional(), status: z.enum(STATUSES).optional() }),
    lessons,
  ),
  "GET /v1/lessons/{id}/versions/{version}": route(
    "A version, with the newest corrections behind it and the decisions that it would break",
    ["reviewer"],
    versionPath,
    z.object({
      lesson: lessonSchema,
      kind: kindSpecSchema,
      evidence: z.array(traceSchema),
      broken: z.array(traceSchema),
    }),
  ),
  "POST /v1/lessons": route(
    "Propose a lesson, or a new version of one. The runtime guards and replays it",
    ["distiller"],
    z.object({
      kind: nameSchema,
      lesson: draftSchema,
      wording: wordingSchema.optional(),
      revises: nameSchema.optional(),
    }),
    z.object({ outcome: z.enum(["proposed", "known"]), lesson: lessonSchema }),
  ),
  "POST /v1/lessons/approve": route(
    "Make proposed versions active, all or none",
    ["reviewer"],
    z.object({ lessons: z.array(versionRefSchema).min(1).max(1000), acceptThin: z.boolean().default(false), as }),
    lessons,
  ),
  "POST /v1/lessons/{id}/versions/{version}/reject": route(
    "Reject a proposed version",
    ["reviewer"],
    versionPath.extend({ as }),
    lessonSchema,
  ),
  "POST /v1/lessons/{id}/versions/{version}/withdraw": route(
    "Retire an active version",
    ["reviewer"],
    versionPath.extend({ as }),
    lessonSchema,
  ),
  "POST /v1/lessons/{id}/versions/{version}/forget": route(
    "A reviewer suspends an active version. Anyone else stops it for themselves, which reviewers see",
    ["capture", "reviewer"],
    versionPath,
    z.object({ outcome: z.enum(["suspended", "muted"]) }),
  ),

  "GET /v1/flags": route(
    "Blocked lessons, disagreements, and corrections that nothing explains",
    ["distiller", "reviewer"],
    z.object({ kind: nameSchema.optional() }),
    z.object({ flags: z.array(flagSchema) }),
  ),
  "GET /v1/flags/{id}": route(
    "A flag, with the newest decisions behind it",
    ["reviewer"],
    z.object({ id: nameSchema }),
    z.object({ flag: flagSchema, kind: kindSpecSchema, traces: z.array(traceSchema) }),
  ),
  "POST /v1/flags": route(
    "Report what a person should look at in a kind. The runtime checks each report",
    ["distiller"],
    z.object({ kind: nameSchema, flags: z.array(flagInputSchema).max(200) }),
    nothing,
  ),
  "POST /v1/flags/{id}/dismiss": route(
    "Hide a flag until more decisions are behind it",
    ["reviewer"],
    z.object({ id: nameSchema }),
    nothing,
  ),

  "POST /v1/jobs/lease": route(
    "Lease the next distil job, if one is waiting",
    ["distiller"],
    nothing,
    z.object({
      job: z.object({ id: z.uuid(), kind: z.string() }).nullable(),
      /** Some job is leased and not finished. */
      busy: z.boolean(),
    }),
  ),
  "POST /v1/jobs/{id}/finish": route(
    "Finish a leased job. A failed one is tried again",
    ["distiller"],
    z.object({ id: z.uuid(), failed: z.boolean().default(false) }),
    nothing,
  ),

  "POST /v1/keys": route(
    "Create a key. It is shown once",
    ["admin"],
    z.object({ role: z.enum(ROLES), tenant: nameSchema.optional() }),
    z.object({ id: z.string(), key: z.string() }),
  ),
};

export type Route = keyof typeof routes;
export type RouteInput<R extends Route> = z.input<(typeof routes)[R]["input"]>;
export type ParsedInput<R extends Route> = z.output<(typeof routes)[R]["input"]>;
export type RouteOutput<R extends Route> = z.output<(typeof routes)[R]["output"]>;
