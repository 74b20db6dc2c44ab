import { normalize } from "../reading/normalize.ts";
import { CONTRAST, INNOCENT, type Pick, type Vocabulary } from "../reading/vocabulary.ts";

const ONE_OFF: Pick = ({ oneOff }) => oneOff;
const THIS_CASE: Pick = ({ thisCase }) => thisCase;
const DENIED_BEFORE: Pick = ({ deniedBefore }) => deniedBefore;
const DENIED_AFTER: Pick = ({ deniedAfter }) => deniedAfter;
const ALWAYS: Pick = ({ always }) => always;
const USUALLY: Pick = ({ usually }) => usually;
/** How many characters on either side of a phrase can hold its negation. */
const CONTEXT_LENGTH = 40;

/**
 * Whether the person says that their decision is not meant as a rule. "Not a one-off" and "we always make an exception"
 * say the opposite, while "we always refuse, but I am making an exception" does say it. The answer is stored with each
 * trace, so a change here or in a language's one-off phrases needs a data migration.
 */
export function saysOneOff(vocabulary: Vocabulary, reason: string) {
  const whole = normalize(reason);
  if (!vocabulary.has(ONE_OFF, whole)) return false;
  const text = vocabulary.without(INNOCENT, whole);
  // What comes before the last "but" may be the rule, and what comes after it the exception.
  const contrastAt = vocabulary.find(CONTRAST, text).at(-1)?.end ?? 0;
  const [namesRule, endsOnRule] = [text, text.slice(contrastAt)].map((part) => vocabulary.has(ALWAYS, part));

  return vocabulary.find(ONE_OFF, text).some(({ phrase, start, end }) => {
    const [before, after] = [
      text.slice(Math.max(0, start - CONTEXT_LENGTH), start),
      text.slice(end, end + CONTEXT_LENGTH),
    ];
    if (vocabulary.has(DENIED_BEFORE, before, "end") || vocabulary.has(DENIED_AFTER, after, "start")) return false;
    if (vocabulary.has(THIS_CASE, phrase)) return true;
    const clause = vocabulary.without(CONTRAST, before).split(",").at(-1) ?? "";
    return !(start < contrastAt ? namesRule : endsOnRule) && !vocabulary.has(USUALLY, clause);
  });
}
