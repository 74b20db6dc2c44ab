import { describeIssues, editableLabel, guidanceSchema, type KindSpec } from "@overrule/core";
import { LRUCache } from "lru-cache";
import { z } from "zod";
import type { Fragment } from "../../adviser.ts";
import type { Ask } from "../chain/chain.ts";
import { nonsense, type Outcome } from "../chain/question.ts";
import { digestOf } from "./disclose.ts";

const MAX_RULES = 2;
const MAX_KNOWN = 10;
const CACHE_SIZE = 200;

const INSTRUCTION = `An agent drafts a text, and people edit it before they use it. The data lists phrases that they \
often removed or added, where [date] and [number] stand for any date and number. Write up to ${MAX_RULES} rules of \
writing that would have spared several of these edits, each as one short order, such as "Do not blame the courier". Say \
what the phrases have in common, and do not list them. A rule is only about wording, never about what to decide. Repeat \
none of the rules in "known", and write none if there is no pattern.
The form: {"rules": ["…"]}`;

const answerSchema = z.object({ rules: z.array(guidanceSchema.shape.prose.unwrap()) });
/** A model was shown no figure and no address, so it can only have made one up. */
const INVENTED = /\d|@|\/\/|\w\.\w{2}/;

/** Asks about the same phrases once. */
export function guider() {
  const asked = new LRUCache<string, true>({ max: CACHE_SIZE });
  return async (
    ask: Ask,
    kind: KindSpec,
    phrases: readonly Fragment[],
    known: readonly string[],
    check: (prose: string) => string | undefined,
  ) => {
    const key = digestOf([kind.name, phrases.map(({ was, phrase }) => was + phrase).sort()]);
    if (phrases.length === 0 || asked.has(key)) return [];
    const passed = new Set<string>();
    function take(answer: object): Outcome {
      const { data, error } = answerSchema.safeParse(answer);
      if (error) return nonsense(describeIssues(error));
      const faults = data.rules.slice(0, MAX_RULES).flatMap((rule, index) => {
        const fault = INVENTED.test(rule) ? "It holds a figure or an address." : check(rule);
        if (fault === undefined) passed.add(rule);
        return fault === undefined ? [] : `Rule ${index + 1}: ${fault}`;
      });
      return { verdict: passed.size > 0 || faults.length === 0 ? "usable" : "refused", faults };
    }
    const result = await ask({
      instruction: INSTRUCTION,
      data: { kind: kind.name, text: editableLabel(kind), phrases, known: known.slice(-MAX_KNOWN) },
      shape: z.object({ rules: z.array(z.string()).max(MAX_RULES) }),
      take,
    });
    if (result !== "unanswered") asked.set(key, true);
    return [...passed].slice(0, MAX_RULES);
  };
}
