import { nameSchema, traceSchema } from "@overrule/core";
import { z } from "zod";
import { as, route } from "../route.ts";

/**
 * An employee and a customer may share an id, so a person is identified by id and part (actor or
 * subject).
 */
const who = z.object({ part: z.enum(["actor", "subject"]), id: nameSchema });
export type Who = z.infer<typeof who>;

const storedPerson = who.extend({
  name: z.string().nullable(),
  consentedAt: z.string().nullable(),
  /** Present while they consent to capture of the chat messages in which they correct the agent. */
  chatConsentedAt: z.string().optional(),
  /** Traces in which they play this part. */
  traces: z.int(),
  /** How many other records refer to them, by type. */
  records: z.record(z.string(), z.int()),
  /** Set from an erasure until they are readmitted. */
  erasedAt: z.string().nullable(),
});

// All are POST, so that nobody's id or name is left in an access log.
export const peopleApi = {
  "POST /v1/people/find": route(
    "Find people by their id or name, and count what is held on each",
    ["admin"],
    z.object({ search: nameSchema }),
    z.object({ people: z.array(storedPerson), more: z.boolean() }),
  ),
  "POST /v1/people/export": route(
    "All that is held on a person. Later pages hold only traces",
    ["admin"],
    who.extend({ cursor: z.int().min(0).optional(), as }),
    z.object({
      person: storedPerson.pick({ part: true, id: true, name: true, consentedAt: true, chatConsentedAt: true }),
      records: z.record(z.string(), z.array(z.record(z.string(), z.unknown()))),
      traces: z.array(traceSchema.extend({ basis: z.string() })),
      next: z.int().nullable(),
    }),
  ),
  "POST /v1/people/erase": route(
    "Erase a person, and keep what is sent of them later from being stored",
    ["admin"],
    who.extend({ as }),
    z.object({
      traces: z.int(),
      /** Lessons that were for them alone, and are deleted. */
      lessons: z.int(),
      /** Lessons that are left without evidence, or without the words of their guidance. */
      suspended: z.array(z.string()),
      /** Whether data is still stored for the same id in the other part (actor or subject). */
      heldInOtherPart: z.boolean(),
    }),
  ),
  "POST /v1/people/readmit": route(
    "Capture an erased person again, in what is decided after their erasure",
    ["admin"],
    who.extend({ as }),
    z.object({ wasErased: z.boolean() }),
  ),
};
