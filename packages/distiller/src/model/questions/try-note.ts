import { type Comparison, type KindSpec, MAX_ANSWER_LENGTH, type Note } from "@overrule/core";
import { z } from "zod";
import type { Ask } from "../chain/chain.ts";
import { clipped, nonsense } from "../chain/question.ts";
import { digestOf } from "./disclose.ts";

const POLICY_ROOM = 600;

const ANSWER = `The data holds a request that a member of staff made of an assistant. Write the reply that the \
assistant would give, in at most three sentences. Where the data has a "note", write the reply that it would give \
after reading that note. Write [name] or [number] for any detail that you were not given.
The form: {"reply": "…"}`;

const JUDGE = `The data holds a request, two replies to it, and what a person wanted of such a reply. Say which reply \
does more as the person wanted, or "same" if neither does.
The form: {"better": "first" | "second" | "same"}`;

const replyShape = z.object({ reply: z.string() });
const judgementShape = z.object({ better: z.enum(["first", "second", "same"]) });

async function answerTo<Shape extends z.ZodType>(ask: Ask, instruction: string, data: object, shape: Shape) {
  let answer: z.infer<Shape> | undefined;
  await ask({
    instruction,
    data,
    shape,
    take(given) {
      answer = shape.safeParse(given).data;
      return answer === undefined
        ? nonsense("Answer in the form that was asked for.")
        : { verdict: "usable", faults: [] };
    },
  });
  return answer;
}

/** Three separate questions, so that the first reply cannot follow the note, and the judge cannot tell which did. */
export async function tryNote(
  ask: Ask,
  kind: KindSpec,
  note: Note,
  { request, wanted }: { request: string; wanted: string },
): Promise<Comparison | undefined> {
  const asked = { assistant: kind.name, policy: kind.policy && clipped(kind.policy, POLICY_ROOM), request };
  const replyTo = async (data: object) =>
    clipped((await answerTo(ask, ANSWER, data, replyShape))?.reply.trim() ?? "", MAX_ANSWER_LENGTH - 1);
  const without = await replyTo(asked);
  const withNote = without && (await replyTo({ ...asked, note }));
  if (!withNote) return undefined;
  if (withNote === without) return { without, with: withNote, judged: "same" };

  // Models favour one position, so the order varies from request to request.
  const isNoteFirst = digestOf(request).charCodeAt(0) % 2 === 0;
  const [first, second] = isNoteFirst ? [withNote, without] : [without, withNote];
  const better = (await answerTo(ask, JUDGE, { request, first, second, wanted }, judgementShape))?.better;
  if (!better) return undefined;
  const judged = better === "same" ? "same" : (better === "first") === isNoteFirst ? "better" : "worse";
  return { without, with: withNote, judged };
}
