import type { Pattern } from "../language.ts";

/** The words that join the parts of a rule that is said in words. Each pattern has a line for a language. */
export const CONNECTIVES = {
  atLeast: `at least|from(?= #)
    al menos|a partir de(?= #)|pelo menos|au moins|mindestens|ab(?= #)|almeno|minstens|vanaf|co najmniej|не менее`,
  atMost: `at most|up to|within
    como máximo|hasta(?= #)|até(?= #)|au plus|höchstens|bis zu|fino a|hoogstens|najwyżej|не более`,
  above: `over|above|(more|older|greater|higher|bigger|larger|later) than|exceed(s|ing)?|beyond|after(?= #)|past(?= #)
    (de )?más de|por encima de|superior(es)? a|mais de|acima de|(de )?plus de|au dessus de|über|mehr als|oltre|sopra( i)?|più di|boven( de)?|meer dan|powyżej|ponad|больше|свыше|более`,
  below: `under|below|(less|fewer|lower|newer|smaller) than
    (de )?menos de|por debajo de|abaixo de|(de )?moins de|unter|weniger als|sotto( i)?|meno di|onder( de)?|minder dan|poniżej|меньше|менее`,
  /** What follows must be false. */
  without: `without
    sin|sem|sans|ohne|senza|zonder|bez|без`,
  /** The rest of the clause must be false. */
  unless: `unless|except|until
    salvo|a menos que|exceto|sauf|außer|tranne|tenzij|chyba że|кроме`,
  /** "X needs Y" forbids X without Y. */
  needs: `needs?|requires?|must have
    necesitan?|requieren?|exigen?|brauchen|braucht|richied(e|ono)|vereis(t|en)|wymaga(ją)?|требу(ет|ют)`,
  /** "X only if Y" forbids X unless Y. */
  onlyIf: "only (if|when|with|after)",
  /** What follows must be true. */
  when: `if|when(ever)?|where|with
    cuando|si|con|quando|com|quand|avec|wenn|falls|mit|als|met|gdy|jeśli|если|когда`,
  /** What follows comes later. */
  before: `before|then|prior to
    antes de|avant de|bevor|prima di|voordat|zanim|прежде чем|перед`,
  first: `first|beforehand
    primero|primeiro|d abord|zuerst|vorher|prima|eerst|najpierw|сначала`,
  /** Verbs of a step that only looks. */
  check: `look(ing|ed)?( (it|them))?( up| at)?|check(ing|ed)?|verify(ing)?|fetch(ing)?|pull(ing)? up|read(ing)?|review(ing)?|consult(ing)?|lookup|search(ing)?
    consultar?|revisar?|mirar?|comprueba|comprobar|verifi(que|car?)|vérifie[rz]?|consulte[rz]?|prüfen?|controlla(re)?|controleer|sprawd*|провер*`,
  /**
   * Describes what the agent does, or what it may do, which is no order: "you approved it", "you can approve it".
   * "No approve it" may only lack a comma.
   */
  noOrder: `why|did (you|u)|(you|u) (just |still )?(always|never|keep|kept|paid|gave|sent|made|did|(re|are|were) [a-z]+ing|(?!need)[a-z]+ed)
    (can|may|could)(?! (t|not|never|you|u) )|(t|not) (always|have to|necessarily)|no need|^no (?![a-z]+(s|ing|r) )[a-z]+`,
  /** A negation that forbids its clause although the subject comes first. */
  mustNot: "(must|should|can|may) (not|never)|mustn t|shouldn t|can t|cannot",
  /** A figure before one of these is no amount of money. */
  counted: "# (items|orders|customers|clients|cases|requests)",
  or: "or|o|ou|oder|oppure|lub|albo|или",
  /** Words that narrow nothing. */
  filler: `up|ago|old|has|is|get|give|giving|issue|issuing|process|make|making|do|doing|offer|offering|propose|suggest|anything|something|anyone|any|all|every|there|you|us|them|their|attached|provided|sent|customers?|clients?|cases?|requests?|orders?|items?|details|info|dollars?|euros?|pounds?|usd|eur|gbp|worth|s`,
} satisfies Record<string, Pattern>;
