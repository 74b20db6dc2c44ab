import { z } from "zod";

export const MAX_COMPARISONS = 3;
export const MAX_ANSWER_LENGTH = 600;

const answer = z.string().trim().min(1).max(MAX_ANSWER_LENGTH);

/** A past request that a language model answered without a note and with it, and then judged. It changes no verdict. */
export const comparisonSchema = z.object({
  without: answer,
  with: answer,
  /** Whether the answer with the note does better by what the person said then. */
  judged: z.enum(["better", "same", "worse"]),
});
export type Comparison = z.infer<typeof comparisonSchema>;

export const COMPARISONS_LABEL =
  "A language model wrote and judged these answers. It is not your agent, no person has checked it, and it does not count for the verdict.";

export const JUDGEMENTS: Record<Comparison["judged"], string> = {
  better: "Model-judged: better with the note",
  same: "Model-judged: no difference",
  worse: "Model-judged: worse with the note",
};
