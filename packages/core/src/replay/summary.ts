import { counted } from "@overrule/language";
import { z } from "zod";
import { versionRefSchema } from "../trace/trace.ts";

/** How many of the newest matching decisions `latest` speaks of. */
export const LATEST = 3;

const editSizes = z.object({ drafts: z.int(), edited: z.int(), meanSize: z.number() });

export const replaySchema = z.object({
  /** Wrong without the lesson, right with it. */
  fixed: z.int(),
  /** Right without the lesson, wrong with it. */
  broken: z.int(),
  /** Right either way, or accepted after the agent read the lesson. */
  agrees: z.int(),
  /** Wrong either way. */
  missed: z.int(),
  /** All past decisions of the kind, matched or not. One-offs are in no count. */
  decisions: z.int(),
  /** The fixed decisions that count as evidence: those that were not for a protected reason. */
  corrections: z.int(),
  /** Known people behind that evidence. */
  people: z.int(),
  disputed: z.boolean(),
  /** The decision that the agent most often proposed in that evidence. */
  usuallyProposed: z.string().nullable(),
  /** How many of those corrections took, or missed, each of the lesson's steps. */
  steps: z.array(z.object({ name: z.string(), taken: z.int() })),
  /** How it does on the last three matching decisions. */
  latest: z.object({ right: z.int(), of: z.int() }),
  /** The version that a revision is compared with. */
  comparedWith: z.int().nullable(),
  /** Of a table: the rows in which it differs from that version, and those that the decisions go against. */
  rows: z.object({ added: z.int(), changed: z.int(), removed: z.int(), failing: z.int() }).optional(),
  verdict: z.enum(["pass", "thin", "fail"]),
  /** Why the verdict is what it is, and what else a reviewer should know. */
  notes: z.array(z.string()),
  /** For a note, which is not replayed. Its verdict rests on these and on `people`. */
  recurrence: z
    .object({
      /** The conversations in which it was said. */
      conversations: z.int(),
      /** The instructions that were taught on purpose. */
      taught: z.int(),
    })
    .optional(),
  /** The lessons that a note contradicts. It fails until that is settled. */
  contradicts: z.array(versionRefSchema).optional(),
  /** For a lesson with guidance, whose counts are of drafts. */
  edits: z
    .object({
      /** False for prose. */
      replayed: z.boolean(),
      /** Drafts of which it is not known whether they held the phrase. */
      unknown: z.int(),
      /** How much people changed the matching drafts that the agent wrote without the lesson, and with it. */
      without: editSizes,
      with: editSizes,
    })
    .optional(),
});
export type Replay = z.infer<typeof replaySchema>;

/** False for prose, against which no past decision or draft can be held. */
export const isReplayed = ({ edits, recurrence }: Replay) => !recurrence && edits?.replayed !== false;

/** A count for a list. A revision's has a plus sign, since it comes on top of what the version before it does. */
export const replayCount = (replay: Replay, figure: "fixed" | "broken") =>
  replay.recurrence ? "–" : (replay.comparedWith === null ? "" : "+") + replay[figure].toLocaleString("en-US");

export function describeReplay({ fixed, agrees, broken, decisions, comparedWith, edits, recurrence, people }: Replay) {
  if (recurrence) {
    const by = people > 0 ? ` by ${counted(people, "person", "people")}` : "";
    return `was said in ${counted(recurrence.conversations, "conversation")}${by}, and is not replayed`;
  }
  if (edits?.replayed === false) return "not replayed";
  const [fixes, agreesWith, breaks] = [fixed, agrees, broken].map((count) => count.toLocaleString("en-US"));
  if (edits) {
    const unknown = edits.unknown > 0 ? `; cannot tell for ${edits.unknown.toLocaleString("en-US")}` : "";
    return `fixes ${fixes}, agrees with ${agreesWith}, breaks ${breaks} of ${counted(decisions, "past draft")}${unknown}`;
  }
  const compared = comparedWith === null ? "" : `, compared with version ${comparedWith}`;
  return `fixes ${fixes}, agrees with ${agreesWith}, breaks ${breaks} of ${counted(decisions, "past decision")}${compared}`;
}
