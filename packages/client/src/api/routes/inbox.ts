import { flagSchema, replaySchema } from "@overrule/core";
import { z } from "zod";
import { nothing, route } from "../route.ts";

const item = z.object({
  id: z.string(),
  kind: z.string(),
  title: z.string(),
  /** The past decisions that a lesson fixes, or that are behind a flag. */
  count: z.int(),
});

const itemSchema = z.union([
  item.extend({
    /** `flagged` is an active version with a warning. */
    type: z.enum(["proposed", "stale", "suspended", "flagged"]),
    version: z.int(),
    verdict: replaySchema.shape.verdict,
    /** False for a note, and for guidance in prose. */
    replayed: z.boolean(),
    /** A note's verdict rests on how often it was said, and its `count` is of those conversations. */
    isNote: z.literal(true).optional(),
    /** For a revision, the version on top of which it fixes `count` decisions. */
    comparedWith: replaySchema.shape.comparedWith,
  }),
  item.extend({ type: flagSchema.shape.type }),
]);
export type InboxItem = z.infer<typeof itemSchema>;

export const inboxApi = {
  "GET /v1/inbox": route(
    "The lessons and flags that wait for a person, those that would fix most first",
    ["reviewer"],
    nothing,
    z.object({ items: z.array(itemSchema) }),
  ),
  "GET /v1/inbox/count": route(
    "How many items the inbox holds. It replays nothing",
    ["reviewer"],
    nothing,
    z.object({ count: z.int() }),
  ),
};
