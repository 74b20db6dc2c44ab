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
/** How a CSV export writes the switch. What follows it may well describe the rule that was not followed. */
const MARKED = /^just this once\s*(?:[:.,]|$)/i;
const DENIED = /(?:\bnot|n['’]t|\bno)(?: just| only)?(?: an?)? $/i;

/** Whether the person says that their decision is not meant as a rule. "Not a one-off" says the opposite. */
export const isOneOff = (reason: string) =>
  (MARKED.test(reason) || !AS_A_RULE.test(reason)) &&
  [...reason.matchAll(ONE_OFF)].some(({ index }) => !DENIED.test(reason.slice(Math.max(0, index - 16), index)));
