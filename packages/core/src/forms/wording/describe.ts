import { ANY_DATE, capitalized } from "@overrule/language";
import { describeConditions } from "../../condition/describe.ts";
import type { KindSpec } from "../../kind/spec.ts";
import { editableLabel, howOften, NO_CORRECTION } from "../../lesson/describe.ts";
import type { Draft } from "../../lesson/lesson.ts";
import type { Replay } from "../../replay/summary.ts";
import type { Guidance, WordingFields } from "./schema.ts";

/** "in the reply, do not write “will arrive by [date]”". */
function describeGuidance(label: string, { avoid, use, prose }: Guidance) {
  if (prose)
    return `in the ${label}, ${prose.replace(/\.$/, "").replace(/^\p{Lu}(?=\p{Ll})/u, (first) => first.toLowerCase())}`;
  const quoted = (phrase: string) => (phrase === ANY_DATE ? "a date" : `“${phrase}”`);
  if (avoid) return `in the ${label}, ${use ? `write ${quoted(use)} instead of` : "do not write"} ${quoted(avoid)}`;
  return use ? `in the ${label}, include ${quoted(use)}` : `guidance on the ${label}, whose words were erased`;
}

export function describeWording(kind: KindSpec, { trigger, guidance }: Draft & WordingFields) {
  const advice = describeGuidance(editableLabel(kind), guidance);
  const when = describeConditions(kind, trigger);
  return { title: capitalized(trigger.length > 0 ? `${advice} when ${when}` : advice), when, do: advice };
}

export function diagnoseWording(kind: KindSpec, { guidance }: WordingFields, { corrections }: Replay) {
  if (guidance.prose) return { symptom: "Replay cannot count the edits that prose would spare." };
  if (corrections === 0) return { symptom: NO_CORRECTION };
  return { symptom: `People made this change to the agent’s ${editableLabel(kind)}, ${howOften(corrections)}.` };
}
