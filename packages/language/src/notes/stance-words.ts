import type { Pattern } from "../languages/language.ts";

/** The words by which an instruction forbids something, or sets a condition. Each pattern has a line for a language. */
export const STANCE_WORDS = {
  /** Forbids the rest of its clause. */
  denies: `do not|don t|dont|must not|mustn t|should not|shouldn t|cannot|can t|won t|doesn t|isn t|aren t|never|not|no need (to|for)|no|stop|quit|refrain from|avoid|instead of|rather than
    nunca|jamas|evita|en vez de|en lugar de
    jamais|ne|n|evite|evitez|au lieu de
    nie|niemals|nicht|kein|keine|keinen|vermeide|statt
    non|mai|invece di
    nao|em vez de
    nooit|niet|geen
    nigdy|zamiast
    не|никогда|вместо`,
  /** Two negations that demand the rest of the clause: "don't forget the order number". */
  insists: `(do not|don t|dont|never|must not) (ever )?(forget|ignore|skip|omit|disregard|bypass|override|leave out|fail|hesitate|be afraid)( to)?
    (no|nunca) (olvides|olvide|ignores|omitas)
    n (oublie|oubliez|ignore|ignorez) (pas|jamais)( de)?
    (vergiss|vergessen sie) (nicht|nie)
    non dimenticare( di)?
    nao (se )?esqueca( de)?
    vergeet (niet|nooit)
    nie zapomnij
    не (забывай|забудь)`,
  /** Forbids putting one thing in a reply. With a second verb, as in "skip the check and approve", it does not. */
  excludes: "(?<=^|always |please )(exclude|omit|hide|skip|(leave|take) (out|off))(?!.+ (and|then|to) )",
  /** Begins the reason for an instruction. */
  reason: "because|as (it|they|that)|since (it|they|that)|porque|parce que|weil|perche|omdat",
  /** Begins a clause that only says when the instruction applies. */
  condition: `if|when|whenever|for|once|in case
    si|cuando|para
    quand|lorsque|pour
    wenn|falls|bei
    se|quando
    als|wanneer
    jesli|gdy|kiedy
    если|когда`,
  /** Words that add nothing to what is demanded or forbidden. */
  filler: `always|please|ever|again|just|any|anything|anyone|all|you|your|must|should|make sure|remember|from now on|in future|going forward|s|t
    siempre|toujours|pas|immer|bitte|sempre|altijd|zawsze|всегда`,
  /** Verbs that all mean putting something in a reply. */
  says: "say|give|promise|tell|state|mention|quote|include|provide|offer|add|write|use|put|share|show",
} satisfies Record<string, Pattern>;
