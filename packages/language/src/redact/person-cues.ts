// The words around a name that say whether it is a person's.
import { anyOf, followedBy, precededBy } from "./nearby.ts";

export const afterTitle = precededBy(
  String.raw`${anyOf(`
    mrs? mx mister herrn? frau mme mlle madame monsieur señora? señorita senhora? sra srta signora? sig\\.ra dott dhr mevr
    mevrouw meneer pani господин госпожа
  `)}(?:\. ?| )`,
);

/** These also mean other things: "miss the flight", "200 ms", "Sr engineer". */
export const afterDoubtfulTitle = precededBy(
  String.raw`(?<!\d ?)${anyOf("ms miss dra? doctor prof professor sir dame lady lord rev sr sig hr fr dona doña pan")}(?:\. ?| )`,
);

export const afterNameLabel = precededBy(
  anyOf(String.raw`
    (?:(?:my|his|her|their|your|first|last|full|given|maiden|family|middle|customer|\p{L}+'s)\s|(?<=^|[\n.,;(]\s{0,4}))name(?:\sis|\swas|'s|\s?[:?=])\s{1,8}
    (?:surname|nachname|vorname|nombre|apellido|prénom|cognome)(?:\sis|\s?[:?=])?\s{1,8}
    (?:name\sof|heißt|heiße|s'appelle|m'appelle|se\sllama|me\sllamo|si\schiama)\s
  `),
);

/** These also come before a team or a thing: "signed by Reception", "a folder named Archive". */
export const afterDoubtfulNameLabel = precededBy(
  String.raw`${anyOf(String.raw`named attn:? c/o signed\s(?:for\s)?by`)}\s`,
);

const ROLE = anyOf(`
  customer cust client caller guest patient passenger applicant tenant cardholder recipient buyer colleague manager mgr
  supervisor boss rep driver wife husband partner spouse son daughter kid child mother mum mom father dad sister brother friend
  neighbou?r kunde kundin kollegin kollege cliente clienta klant
`);
const SPEAKING = anyOf(String.raw`
  (?:spoke|spoken|speak|speaking|talk|talked|talking|chatted)\s(?:to|with|w/?) (?:checked|agreed|met|call|follow\sup)\s(?:with|w/)
  cc:? cc'd dear hi hello hey hallo hola bonjour ciao liebe lieber cher chère estimad[oa] (?:habl[eé]|parlato)\scon parlé\s(?:à|avec)
  falei\scom (?:regards|sincerely|cheers|thanks),?\s?
`);
export const afterSpeaking = precededBy(String.raw`${SPEAKING}\s`);
export const afterRole = precededBy(String.raw`${ROLE}:?\s`);

/** Companies are told and asked too, so these count only for a word that is listed as a name. */
export const afterAddressing = precededBy(
  String.raw`${anyOf(String.raw`
    ask asked told tell call called rang phoned e-?mailed pinged per says said laut mit según
    (?:approved|ok'?d|okayed|authori[sz]ed|confirmed|handled|requested)\sby (?:escalated|assigned)\sto
  `)}\s|@`,
);

export const beforePersonsVerb = followedBy(
  String.raw` ${anyOf(String.raw`
    said says asked asks called calls rang phoned e-?mailed wrote told wants wanted agreed confirmed complained approved
    ok'?d okayed thinks insists signed\soff sagt sagte dice dijo llamó a\sappelé
  `)}(?!\p{L})`,
);

/** "Mark in finance" is a colleague, and "Mark in billing as paid" an order. */
export const beforeDepartment = followedBy(
  String.raw` (?:in|from|over in) (?:the |our )?${anyOf(`
    finance accounts accounting billing payroll legal compliance hr ops operations sales marketing support procurement
    purchasing treasury security engineering underwriting dispatch reception
  `)}(?!\p{L}| (?:as|system|tool|software|records?|reports?|notes?)(?!\p{L}))`,
);

const COMPANY = anyOf(`
  inc incorporated ltd limited llc llp plc gmbh ag bv nv oy pty corp corporation co company group holdings partners
  associates industries enterprises logistics freight shipping express transport trading traders imports exports supply supplies systems
  analytics solutions services software technologies labs electric electronics motors foods furniture consulting insurance capital bank
  airlines airways airport hotel hospital university college school foundation store market warehouse center centre
`);
export const isCompanyWord = followedBy(
  String.raw`(?=\p{Lu})(?:${COMPANY.replace(/(?<=[:|])\w/g, (first) => first.toUpperCase())}|LLC|LLP|PLC|GmbH|AG|BV|S\.?A\.?)(?!\p{L})`,
  "",
);
export const beforeCompanyWord = followedBy(
  String.raw`,? (?:inc|ltd|llc|llp|plc|gmbh|corp|logistics|freight|industries|(?:and|&) (?:sons|co))(?!\p{L})`,
);

export const afterThingLabel = precededBy(
  `${anyOf(String.raw`
    vendor supplier carrier courier merchant brand product model plan tier range collection hurricane storm via
    (?:shipped|ships?)\s(?:by|with) (?:works?|worked|working)\s(?:for|at) san santa são saint st\.? fort port lake mount
  `)}(?: is|:)? `,
);

/** "The Hale, Moreno and Price account": a list of partners is a firm's name. */
export const afterFirstPartner = precededBy(String.raw`[Tt]he \p{Lu}\p{L}{1,20},(?: \p{Lu}\p{L}{1,20} and)? `, "");

export const afterArticle = precededBy("(?:the|an?|our|new|each|every|all) ");
export const afterPlacePreposition = precededBy(
  `${anyOf(String.raw`
    in near city town where:
    (?:moved?|flew|fly|flying|flights?|travell?(?:ed|ing)?|trip|returned|arrived|originally|here)\s(?:to|from|at)
  `)} `,
);
export const afterDateWord = precededBy(
  String.raw`(?:in|since|until|till|by|from|of|last|next|this|early|late|mid|\d{1,4}(?:st|nd|rd|th)?) `,
);
export const startsSentence = followedBy(String.raw`(?<=(?:^|[.!?\n])[ "'(]{0,4})`);

/** "The Gonzalez order" is a person's, where "the Bosch oven" is not. */
export const beforeBelonging = followedBy(" (?:order|account|case|claim|refund|booking|ticket|file|family|household)");

/** "Gold tier", "Aria Pro": the word names a plan or a product. */
export const beforeThingNoun = followedBy(
  String.raw` (?:tier|plan|level|status|members?|membership|customers?|card|edition|series|model|range|collection|pro|plus|mini|ultra|v\d+|warehouse|depot|branch|office|store)(?!\p{L})`,
);

/** "Figma Org seats": what firms sell. People have these too, so they count only against words that no list has. */
export const beforeMerchandise = followedBy(
  String.raw` ${anyOf(`
    seats? licen[cs]es? subscriptions? renewals? contracts? fees? fares? flights? sets? kits? packs? bundles?
    integration instance outage upgrade warranty
  `)}(?!\p{L})`,
);

/** "St Patrick's Day", "Sam's Club", "George Washington Bridge" */
export const beforeNamesake = followedBy(
  String.raw`(?:'s (?:Day|Eve|Club)| (?:Day|Bridge|Tunnel|Stadium|Station|Museum))(?!\p{L})`,
  "",
);

/** "Thandeka called": a firm seldom does these, so they mark even a word that no list has. */
export const beforeGettingInTouch = followedBy(
  String.raw` (?:rang|phoned|called (?:about|back|in|us|to|this|today|yesterday)|complained|insists|wants|asked)(?!\p{L})`,
);

/** "Approved by Venkat", "reshipped. -Kev" */
export const afterSigning = followedBy(
  String.raw`(?<=(?:approved|ok'?d|okayed|authori[sz]ed|signed\soff)\sby\s)|(?<=\S [-~])\p{L}{1,30}\.?$`,
);

/** "Rose from the call centre confirmed", where "Rose from 40 to 90" and "Bill from the depot is missing" name nobody. */
export const beforeWorkplace = followedBy(
  String.raw` (?:from|at|in) (?:the |our )?(?!the |supplier|vendor|carrier)\p{L}{2,20}(?: \p{L}{2,20})? (?:said|says|rang|called|confirmed|approved|agreed|signed)(?!\p{L})`,
);

/** Only a person does these, where a bill can be "approved" and a price "agreed". */
export const beforeSaying = followedBy(String.raw` (?:said|rang|phoned|called|told|wants|complained|insists)(?!\p{L})`);
