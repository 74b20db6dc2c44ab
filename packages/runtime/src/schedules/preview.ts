import type { ParsedInput } from "@overrule/client";
import { OverruleError } from "@overrule/core";
import { checkedTiming, describeTiming, nextAfter } from "./cron.ts";
import { cronOf } from "./plain-words.ts";

const CRON = /^[\d*][\d*,/-]*\s+[\d*][\d*,/-]*\s/;
/** An abbreviation such as EST is not taken, since it would not follow summer time. */
const ZONE_AT_END = /\s+(?:in\s+)?\(?(UTC|GMT|[a-z]+(?:\/[a-z][\w+-]*)+)\)?(?:\s+time)?\s*$/i;
const EXAMPLES = 'Write it as in "weekdays at 9", "Mondays at 8:30 pm" or "every 15 minutes", or give cron.';

/** Reads a schedule in plain words or cron, and says it back with its next three runs. A zone in the words wins. */
export function previewTiming({ when, timeZone }: ParsedInput<"GET /v1/schedules/preview">, now: Date) {
  const [ending = "", named] = ZONE_AT_END.exec(when) ?? [];
  const text = when.slice(0, when.length - ending.length).trim();
  const read = CRON.test(text) ? { cron: text } : cronOf(text);
  if ("problem" in read) throw new OverruleError(422, "invalid_schedule", `when: ${read.problem} ${EXAMPLES}`, "when");
  const timing = checkedTiming({ cron: read.cron, timeZone: named ?? timeZone }, now);
  const first = nextAfter(timing, now);
  const second = nextAfter(timing, first);
  const next = [first, second, nextAfter(timing, second)].map((time) => time.toISOString());
  return { ...timing, words: describeTiming(timing), next };
}
