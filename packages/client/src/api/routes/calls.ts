import { callReviewSchema, checkSchema, nameSchema, traceInputSchema, versionRefSchema } from "@overrule/core";
import { z } from "zod";
import { route } from "../route.ts";
import { recallApi } from "./recall.ts";

// For an agent in another language. It sends its conversation, and the runtime reads the facts from it as the
// TypeScript package would on the host. The messages and the state are not stored.

const { threadId, messages, subject } = callReviewSchema.shape;
const conversation = { agent: nameSchema, threadId, messages, state: z.record(z.string(), z.unknown()).optional() };
const call = z.object({ name: nameSchema, arguments: z.record(z.string(), z.unknown()) });
const recall = recallApi["POST /v1/recall"].input;

export const callsApi = {
  "POST /v1/calls/recall": route(
    "An agent's lessons for the tool results in its messages",
    ["agent", "reviewer"],
    recall.omit({ kind: true, facts: true, called: true, caseId: true, known: true }).extend(conversation),
    z.object({ text: z.string(), lessons: z.array(versionRefSchema), holdout: z.array(versionRefSchema) }),
  ),
  "POST /v1/calls/check": route(
    "Check an agent's tool call against the lessons at `verify` and `gate`, given the messages before it",
    ["agent", "reviewer"],
    recall.pick({ person: true, teams: true, known: true }).extend({
      ...conversation,
      call,
      /** The call's arguments that have the tool's default values. A lesson that leaves one out accepts its default. */
      defaults: z.record(z.string(), z.unknown()).optional(),
    }),
    checkSchema,
  ),
  "POST /v1/calls": route(
    "Store a tool call that an agent ran or that waits for a person, given the messages before it",
    ["capture"],
    traceInputSchema.pick({ recalled: true, holdout: true, checked: true }).extend({
      ...conversation,
      subject,
      call: call.extend({ id: z.string().min(1).max(1000) }),
      outcome: z.enum(["waiting", "ran"]),
    }),
    z.object({ traceId: z.string() }),
  ),
};
