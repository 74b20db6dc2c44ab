import { endOfAddress, endsPart, startOfAddress } from "./address-extent.ts";
import { COUNTED, ENDS, isProper, isUnknown, NUMBER, PLAIN_POSTCODE, UNIT, US_STATE } from "./address-parts.ts";
import { anyOf, followedBy, isReference, precededBy } from "./nearby.ts";
import { SURNAME_PARTICLES } from "./ordinary-words.ts";
import { type Span, spansOf } from "./spans.ts";
import { isEnglish, isForeign, type Word, wordsOf } from "./words.ts";

const HOUSE = `${NUMBER}(?! ${COUNTED}${ENDS})`;
const NAME = String.raw`(?:\p{L}[\p{L}\p{M}'-]{0,30}\.?|\d{1,3}(?:st|nd|rd|th))`;
const NAMES = (most: number) => `${NAME}(?: ${NAME}){0,${most - 1}}`;
const shortest = (most: number) => `${NAMES(most)}?`;

const STREET = anyOf(
  "street st str road rd avenue ave av boulevard blvd lane ln crescent cres terrace highway hwy parkway pkwy mews marg",
);
/** These are everyday words too: "2 hard drive", "3 items in place". */
const DOUBTFUL_STREET = anyOf(`
  drive dr way close court ct place pl square sq circle cir gardens grove park hill row walk loop trail alley plaza
  parade quay wharf green rise view heights pike broadway
`);
const STREET_BEFORE_NAME = anyOf(`
  rue avenue av avda avenida boulevard bd blvd chemin impasse all[eé]e quai calle c/ carrer carrera camino paseo plaza
  pra[cç]a rua travessa estrada alameda via viale vicolo corso piazza largo strada ul ulica aleja jalan jl ул улица проспект
  οδός λεωφόρος
`);
const STREET_ENDING = anyOf(`
  stra(?:ss|ß)e str weg gasse platz allee damm ufer straat baan laan gracht plein kade singel gatan? v[aä]gen vej veien vegen
  gade gaten vegur braut str(?:æ|ae)(?:ti|de) katu tie kuja
`);
const STREET_AFTER_NAME = anyOf(String.raw`
  stra(?:ss|ß)e str\. weg platz allee gasse gate vei utca u\. út útja tér rkp\. krt\. sokak sok\. caddesi cad\. iela tänav
`);

const pattern = (source: string) => new RegExp(source, "giu");
const NUMBER_FIRST = pattern(
  `${HOUSE},? ${shortest(4)} ${STREET}${ENDS}(?: (?:[ns][ew]|north|south|east|west)${ENDS})?`,
);
const NUMBER_FIRST_DOUBTFUL = pattern(`${HOUSE},? (?:${shortest(3)} ${DOUBTFUL_STREET}|broadway)${ENDS}`);
const TYPE_FIRST = pattern(String.raw`(?<!\p{L})${STREET_BEFORE_NAME}\.? ${NAMES(5)},? (?:n[º°o]\.? ?)?${HOUSE}`);
const NUMBER_AND_TYPE_FIRST = pattern(
  String.raw`${HOUSE}(?: bis| ter)?,? (?:${STREET_BEFORE_NAME}|place(?= d))\.? (?:(?:de|du|des|la|le|del|di|da|do) ){0,2}${NAME}`,
);
const COMPOUND = pattern(String.raw`(?<![\p{L}-])\p{L}[\p{L}-]{2,40}${STREET_ENDING}\.? ?${HOUSE}`);
const TYPE_LAST = pattern(String.raw`(?<![\p{L}-])\p{L}[\p{L}-]{2,30} ${STREET_AFTER_NAME} (?:no:? ?)?${HOUSE}`);
const BOX = pattern(
  String.raw`(?<!\p{L})(?:(?:p\.? ?o\.? ?box|post office box|postfach|postbus|apartado) #?\d{1,6}|(?:psc|cmr|unit) \d{1,5},? box \d{1,5}|[adf]po,? a[aep] \d{5})${ENDS}`,
);
const APARTMENT = pattern(
  String.raw`(?<!\p{L})(?:apt|apartment|suite)\.? #?\d{1,5}[a-z]?${ENDS}(?! ${COUNTED}${ENDS})`,
);
/** With no word for "street" in it, as in much of the world: "Vinohradská 12". */
const BARE = pattern(
  String.raw`${HOUSE},? ${NAME}(?:(?: ${NAME})? ${HOUSE})?|(?<![\p{L}'-])\p{L}[\p{L}\p{M}'-]{2,30} ${HOUSE}`,
);
/** "Delivered to 27 Ashgrove by mistake", where no noun follows that the number could count. */
const NUMBER_AND_NAME = new RegExp(
  String.raw`${NUMBER} \p{Lu}\p{Ll}{3,30}(?= ?(?:[,.;!)]|$)| (?:not|instead|by|but|and|on|in)${ENDS})`,
  "gu",
);
const UNNUMBERED =
  /(?<![\p{L}'-])(?:\p{Lu}[\p{L}'-]{1,30} ){1,2}(?:Street|Road|Avenue|Lane|Boulevard|St|Rd|Ave)(?!\p{L})/gu;

const afterAddressWord = precededBy(
  String.raw`(?:(?:address|addr|adresse|anschrift|direcci[oó]n|indirizzo|endereço|adres)(?: is| was| to| with| ist| es| est)?|(?:lives?|living|resides?|located|staying) (?:at|on|in)|moved to|wohnt(?: in)?(?: der)?|vive en|habite(?: au)?)[:,]?\s{1,8}(?:\p{L}{1,20} ){0,2}`,
);
const afterHomeWord = precededBy("(?:lives?|living|resides?|house|home|flat|apartment) (?:at|on|in|off) ");
const beforeRestOfAddress = followedBy(String.raw`[\s,.]{1,6}(?:${UNIT}|(?:st|street)${ENDS})`);

/** A British or Canadian postcode narrows an address down to a few houses. */
const CALLED_POSTCODE =
  /\bpost(?:al)? ?code(?:[\s,:']{1,2}[a-z]{1,10}){0,3}[\s,:]{1,2}((?:[a-z]{1,2}\d[a-z\d]? ?\d[a-z]{2}|[a-z]\d[a-z] ?\d[a-z]\d)\b)/gi;
const LONE_POSTCODE = new RegExp(String.raw`(?<![\p{L}\d-])${PLAIN_POSTCODE}${ENDS}`, "gu");

const PROPER_NAME = String.raw`\p{Lu}[\p{L}'.-]{1,30}(?: (?:(?:de|del|la|on|upon) )?\p{Lu}[\p{L}'.-]{1,30}){0,3}`;
/** With no word for "street", a whole address is known by its end: "18 Harbourside, Bristol BS1 5UH". */
const WITH_TOWN_AND_CODE = new RegExp(
  String.raw`(?:${NUMBER} ${PROPER_NAME}, ${PROPER_NAME},? ${US_STATE} \d{5}(?:-\d{4})?|(?:${NUMBER} |(?<![\p{L}'.-]))${PROPER_NAME}, ${PROPER_NAME},? ${PLAIN_POSTCODE})${ENDS}`,
  "gu",
);

/** A word that may be part of a street's or a town's name. "Elm" and "elm" may, where "of" and "DHL" may not. */
const mayName = ({ entry, key }: Word) =>
  !entry.is("organization") && (!entry.is("englishStopWord") || key.length === 1 || isParticle(key));
const isParticle = (key: string) => key === "des" || key === "do" || SURNAME_PARTICLES.has(key);

/** Street addresses, each with the flat, town and postcode that follow it. */
export function findStreets(text: string): Span[] {
  const find = (shape: RegExp, accept: (words: Word[], start: number, end: number) => boolean = () => true) =>
    spansOf(text, shape, "address", (value, start, end) => accept(wordsOf(value), start, end));
  const unnumbered = find(UNNUMBERED, (_, start) => afterHomeWord(text, start));
  if (!/\d/.test(text)) return unnumbered;

  const streets = [
    ...unnumbered,
    ...find(
      NUMBER_FIRST,
      (words, start, end) =>
        words
          .slice(0, -1)
          .every((word) => !word.entry.is("englishStopWord") || word.isCapitalized || word.key.length === 1) &&
        !NO_STREET.test(text.slice(start, end + 12)),
    ),
    ...find(NUMBER_FIRST_DOUBTFUL, (words, start, end) => {
      const name = words.slice(0, -1);
      if (!name.every(mayName) || NO_STREET.test(text.slice(start, end + 12)) || isReference(text, start, end))
        return false;
      const isMarked =
        words.every(({ isCapitalized, key }) => isCapitalized || key.length < 3) ||
        name.some(({ entry }) => !entry.is("commonEnglish"));
      return (
        isMarked || afterAddressWord(text, start) || afterDestination(text, start) || beforeRestOfAddress(text, end)
      );
    }),
    ...find(TYPE_FIRST, ([type, ...name]) => {
      // "Via" is English too: "via Evri 3".
      if (
        type?.key === "via" &&
        !type.isCapitalized &&
        !name.every(({ entry }) => isForeign(entry) || isListedOrPlace(entry))
      )
        return false;
      return (
        name.every(mayName) &&
        name.some(isProper) &&
        name.every((word) => isProper(word) || isForeign(word.entry) || isParticle(word.key))
      );
    }),
    ...find(NUMBER_AND_TYPE_FIRST, ([type, ...name]) => type?.key !== "via" && name.every(mayName)),
    ...find(
      COMPOUND,
      ([word]) =>
        !!word &&
        !isEnglish(word.entry) &&
        !/(?:garantie|partie|sortie|unterweg)$/.test(word.key) &&
        !word.entry.is("givenName"),
    ),
    ...find(
      TYPE_LAST,
      ([name, type]) =>
        !!name &&
        (type?.key === "gate"
          ? isUnknown(name) && !name.entry.is("place") && !name.isUpperCase
          : mayName(name) && isProper(name)),
    ),
    ...find(BOX),
    ...find(CALLED_POSTCODE),
    ...find(LONE_POSTCODE, (_, start, end) => !isReference(text, start, end)),
    ...find(WITH_TOWN_AND_CODE),
    ...find(
      NUMBER_AND_NAME,
      ([name], start) => !!name && isUnknown(name) && !name.key.endsWith("s") && afterDestination(text, start),
    ),
    ...find(APARTMENT, (_, start, end) => !/^s/i.test(text[start] ?? "") || endsPart(text, end)),
    ...findBare(text),
  ];
  let done = 0;
  return streets
    .sort((a, b) => a.start - b.start)
    .flatMap((span) => {
      if (span.end <= done) return [];
      const start = startOfAddress(text, span.start);
      done = endOfAddress(text, span.end);
      return { ...span, start, end: done };
    });
}

const isListedOrPlace = (entry: Word["entry"]) => entry.is("place") || entry.is("givenName") || entry.is("surname");
const NO_STREET =
  /\b(?:hard|flash|usb|ssd|thumb|disk|test|wheel|[gt]b) drive|\b(?:first|second|third|last|\d\w\w) place|\b(?:fast|express|checkout|shipping) lane|street (?:address|name|number|price|value)|road (?:bike|trip|tax|clos|freight|work)|(?:car|retail|theme) park/i;
const afterDestination = precededBy(
  "(?:sent|send|ship|shipped|deliver|delivered|redirect|redirected|went|left)(?: it)? (?:to|at) ",
);

/** A number beside an unusual word is an address only where the words around it say so. */
function findBare(text: string) {
  const spans: Span[] = [];
  BARE.lastIndex = 0;
  for (let match = BARE.exec(text); match; match = BARE.exec(text)) {
    const start = match.index;
    BARE.lastIndex = start + Math.max(1, match[0].search(/[ ,]/));
    const isNumberFirst = /^\d/.test(match[0]);
    const isCalledAddress = afterAddressWord(text, start);
    if (
      !isCalledAddress &&
      (isNumberFirst ||
        !(
          beforeRestOfAddress(text, start + match[0].length) ||
          beforeTown(text, start + match[0].length) ||
          afterHouseNumber(text, start)
        ))
    )
      continue;
    const words = wordsOf(match[0]);
    const [first] = words;
    if (
      !first ||
      !mayName(first) ||
      !(
        (isUnknown(first) && (first.isCapitalized || !match[0].includes(","))) ||
        (isCalledAddress && first.isCapitalized && isNumberFirst)
      )
    )
      continue;
    if (!isCalledAddress && !first.isCapitalized && !beforeRestOfAddress(text, start + match[0].length)) continue;
    spans.push({ start, end: start + match[0].replace(/\.$/, "").length, label: "address" });
  }
  return spans;
}

const beforeTown = followedBy(String.raw`(?:, |\s?\n\s{0,4})(?:\d{3} ?\d\d|\d{4}|\d\d-\d{3}) \p{Lu}\p{Ll}`, "");
const afterHouseNumber = precededBy(String.raw`(?:\n\s{0,4}|(?:at|to|is) )\d{3,6} (?:\p{Lu}\p{L}{1,20} )?`, "");
