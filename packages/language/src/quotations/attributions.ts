// Words that attribute text to someone else, in English, Spanish, French, German, Portuguese, Italian and Dutch.

const anyOf = (words: string) =>
  `(?<![\\p{L}])(?:${words.trim().split(/\s+/).join("|").replaceAll("_", " ")})(?![\\p{L}])`;
const pattern = (source: string) => new RegExp(source, "iu");

const THIRD_PARTY = anyOf(`customers? clients? guests? users? buyers? callers? patients? tenants? passengers? vendors?
  suppliers? applicants? students? members? senders? s?he they someone somebody guy lady man woman
  clientes? clienta ella él ela ele cliente?s? il elle kund(?:e|en|in) er klant hij zij lui lei`);

const DOCUMENT = anyOf(`e-?mails? mails? messages? tickets? notes? reviews? reply complaint letter comments? page site
  attachment document pdf result output mensaje correo courriel nachricht mensagem messaggio bericht`);

const SAYS = anyOf(`says said writes wrote replie[sd] responded sent states stated reads insist(?:s|ed) demand(?:s|ed)
  claim(?:s|ed) told_(?:me|us) tells_(?:me|us) (?:is|are|was|were|keeps?)_(?:saying|insisting|demanding|claiming)
  dice dijo escribe escribió insiste exige dit écrit sagt sagte schreibt schrieb verlangt diz disse escreveu scrive
  scritto zegt zei schrijft schreef`);

const ASKS = anyOf("(?:wants?|wanted|would_like|['’]d_like|expects?|asks|asked|requests|requested)_(?:us|you|me|that)");

/** A message for someone else, and no order to the agent: "tell her we never share data". */
const RELAYS = `${anyOf("tell_(?:him|her|them) write say reply")}(?: that)? we(?![\\p{L}])`;

/** "When a customer says…" and "always tell the customer:" describe a rule, and quote nobody. */
export const STATES_A_RULE = pattern(
  anyOf(`if when whenever unless always never do_not don['’]?t from_now_on should must
  si cuando siempre nunca quand lorsque toujours jamais wenn falls immer nie niemals quando sempre mai als wanneer altijd nooit`),
);

/** The start of reported speech: "the customer insists", "their mail says", "according to". */
export const REPORTED_SPEECH = pattern(
  `(?:${THIRD_PARTY}|${DOCUMENT})(?: [^ ,]+){0,3} ${SAYS}|${THIRD_PARTY} ${ASKS}|${RELAYS}|${anyOf("they_(?:say|write|insist|demand|claim) it_(?:says|said|reads) (?:according_to|^(?:as_)?per)_(?:the_customer|them|him|her)")}`,
);

/** Text before a colon or a quotation that names its source: "Customer", "Dana wrote", "here is her mail". */
export const NAMES_A_SOURCE = pattern(
  [
    `${SAYS}(?: [^ ]+){0,4}$`,
    `(?:^|${anyOf("from by per von de du da van")} )(?:[^ ]+ )?${THIRD_PARTY}(?:['’]s)?(?: [^ ]+){0,2}$`,
    `${anyOf("his her their this here here['’]s from see original forwarded")}.{0,30}${DOCUMENT}`,
    `^(?:the )?(?:ticket|e-?mail|mail|message|review|complaint)(?: #?\\w*\\d\\w*)?$`,
    // A task that is followed by its text.
    `^(?:(?:please|can you|could you) )?${anyOf("translate summari[sz]e proofread classify (?:reply|respond)_to_this answer_this")}(?: [^ ]+){0,4}$`,
    anyOf("quote quoting pasted? pasting forwarding fwd? verbatim"),
    "(?:客户|顾客|お客様|顧客|고객)(?:.{0,4})$",
  ].join("|"),
);

/** A whole letter, from its greeting to its signature. */
export const LETTER =
  /^\s*(?:hi|hello|dear|good (?:morning|afternoon))\b[\s\S]{20,}[.!?\n]\s*(?:(?:kind |best |warm )?regards|(?:yours )?sincerely|best wishes|yours faithfully),?\s+\p{L}[^\n]{0,40}\s*$/iu;

/** A line after which a mail client puts someone else's text. */
export const FORWARDED =
  /^[ \t]*(?:[-_=]{3,}.*|(?:from|von|de|da|van|sent|subject):[ \t].*|begin forwarded message.*)$/im;
