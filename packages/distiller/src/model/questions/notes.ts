import { describeIssues, type Note, noteSchema } from "@overrule/core";
import { areAtOdds, positionOf, type Vocabulary } from "@overrule/language/reading";
import { z } from "zod";
import type { Ask } from "../chain/chain.ts";
import { nonsense, type Outcome, type Question, type Trial } from "../chain/question.ts";
import { shownReason } from "./disclose.ts";

const REWORD = `Members of staff told an agent the same thing in the different wordings in the data. Write it once, as \
a note for that agent, in their language. "text" is one or two short, clear orders. "when" says which requests it is \
for, and "whenNot" which it is not for; leave either empty if the wordings do not show it. Keep every figure and \
exception, and add nothing that nobody said.
The form: {"text": "…", "when": "…", "whenNot": "…"}`;

const COMPARE = `Each pair in the data is two instructions that members of staff gave an agent. For each, say whether \
they ask for the same thing, so that an agent that follows one also follows the other. Instructions on one subject \
that ask for different or opposite things are not the same.
The form: {"same": [true, false, …]}, with one answer for each pair, in order.`;

const rewordShape = z.object({ text: z.string(), when: z.string(), whenNot: z.string() });
const compareShape = z.object({ same: z.array(z.boolean()) });
const FIGURE_OR_ADDRESS = /\d+|\S*(?:@|\/\/|\w\.\w{2})\S*/g;

/** One note for several wordings. A note that invents a figure or an address, or reverses them, is refused. */
export async function reword(
  ask: Ask,
  vocabulary: Vocabulary,
  wordings: readonly string[],
  check: (note: Note) => string | undefined,
) {
  const said = new Set(wordings.join(" ").match(FIGURE_OR_ADDRESS));
  let reworded: Note | undefined;
  function faultOf(note: Note) {
    const used = Object.values(note).join(" ").match(FIGURE_OR_ADDRESS) ?? [];
    if (used.some((part) => !said.has(part))) return "It holds a figure or an address that nobody said.";
    const position = positionOf(vocabulary, note.text ?? "");
    if (wordings.some((wording) => areAtOdds(position, positionOf(vocabulary, wording))))
      return "It says the opposite of a wording.";
    return check(note);
  }
  function take(answer: object): Outcome {
    const given = Object.entries(answer).filter(([, value]) => value !== "" && value !== null);
    const { data, error } = noteSchema.required({ text: true }).safeParse(Object.fromEntries(given));
    if (error) return nonsense(describeIssues(error));
    const fault = faultOf(data);
    if (fault) return { verdict: "refused", faults: [fault] };
    reworded = data;
    return { verdict: "usable", faults: [] };
  }
  await ask({ instruction: REWORD, data: { wordings }, shape: rewordShape, take });
  return reworded;
}

type Pair = readonly [string, string];

function comparison(pairs: readonly Pair[], onAnswers: (same: boolean[]) => Outcome): Question {
  return {
    instruction: COMPARE,
    data: { pairs: pairs.map((pair) => pair.map(shownReason)) },
    shape: compareShape,
    take(answer) {
      const { data, error } = compareShape.safeParse(answer);
      if (error) return nonsense(describeIssues(error));
      return data.same.length === pairs.length ? onAnswers(data.same) : nonsense(`Give ${pairs.length} answers.`);
    },
  };
}

/** An answer cannot be checked, and a small model may call any two instructions the same. */
const TRIAL: Trial = {
  skill: "merge notes",
  question: () =>
    comparison(
      [
        ["Send invoices as PDF", "Number invoices by year"],
        ["Use am and pm", "no 24-hour clock, please"],
        ["Always quote prices with tax", "Leave the tax out of prices"],
        ["Lead with the conclusion", "put the takeaway at the top"],
      ],
      (same) => ({ verdict: same.join() === "false,true,false,true" ? "usable" : "refused", faults: [] }),
    ),
};

/** Whether each pair of instructions means the same. */
export async function compare(ask: Ask, pairs: readonly Pair[]) {
  let answers: boolean[] = [];
  const question = comparison(pairs, (same) => {
    answers = same;
    return { verdict: "usable", faults: [] };
  });
  await ask({ ...question, trial: TRIAL });
  return answers;
}
