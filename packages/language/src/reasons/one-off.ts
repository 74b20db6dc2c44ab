const ONE_OFF = new RegExp(
  `\\b(?:${[
    "one[- ]?(?:time|off)(?![- ](?:password|code|pin|fee|charge|payment|purchase|buyer|customer|cost|setup))",
    "(?:just|only) once|this once|once only|once[- ]off",
    "(?:just|only) (?:for )?(?:this (?:time|one|case)|today)|this (?:time|one|case) only",
    "special (?:case|favou?r|circumstances?)|isolated (?:case|incident)",
    "(?:as|made|make|making|grant(?:ed|ing)?) an exception|(?:single|rare|special) exception|exception (?:made|granted)",
    "exceptionally(?=\\s*(?:[,.;]|$)| (?:approved|allowed|granted|accepted))|by way of exception|1x",
    "first and (?:last|only) time|(?:it|this) (?:slide|go|pass) this time|as a (?:personal )?favou?r|won['’]?t do (?:it|this) again",
    "(?:not|no|n't|never) (?:a |set(?:ting)? (?:a )?)?precedent|not (?:a|the) (?:rule|norm)|not to be repeated",
    "(?:do not|don['’]?t|won['’]?t|will not) (?:repeat|learn from|generali[sz]e)|never again",
  ].join("|")})\\b`,
  "gi",
);
const AS_A_RULE = /\b(?:always|whenever|usually|routinely|every time|exception (?:when|if))\b/i;
/** These speak of this very case, so a rule that is named beside them is the one that was not followed. */
const OF_THIS_CASE = /\b(?:this|precedent|today)\b/i;
/** What comes before such a word may be the rule, and what comes after it the exception. */
const UP_TO_CONTRAST = /^.*\b(?:but|however)\b/is;
const DENIED = /(?:\bnot|n['’]t|\bno)(?: just| only)?(?: an?)? $/i;

/**
 * Whether the person says that their decision is not meant as a rule. "Not a one-off" and "we always make an exception"
 * say the opposite, while "we usually refuse, but I am making an exception" does say it. The answer is stored with each
 * trace, so a change here needs a data migration.
 */
export function isOneOff(reason: string) {
  const phrases = [...reason.matchAll(ONE_OFF)].filter(
    ({ index }) => !DENIED.test(reason.slice(Math.max(0, index - 16), index)),
  );
  if (phrases.length === 0) return false;
  const contrastAt = UP_TO_CONTRAST.exec(reason)?.[0].length ?? 0;
  const [namesRule, endsOnRule] = [AS_A_RULE.test(reason), AS_A_RULE.test(reason.slice(contrastAt))];
  return phrases.some(
    ({ 0: phrase, index }) => OF_THIS_CASE.test(phrase) || !(index < contrastAt ? namesRule : endsOnRule),
  );
}
