import type { Field, KindSpec } from "@overrule/core";
import { fieldName } from "@overrule/language";
import { couldBeName, isWordlikeName, namesIllness, redact, unknownWords } from "@overrule/language/redact";
import { momentIn } from "./cells/dates.ts";
import { moneyIn } from "./cells/money.ts";
import type { Source } from "./cells/source.ts";
import { answerIn, isBlank } from "./cells/words.ts";
import type { Column, Table } from "./file/table.ts";
import { abbreviatedList, type Findings } from "./findings.ts";
import { headingOf } from "./guess-field.ts";
import type { ImportOptions } from "./options.ts";

const PERSON =
  "customer|cust|client|user|member|buyer|guest|patient|passenger|driver|tenant|borrower|claimant|applicant|candidate|employee|emp|insured|doctor|physician|nurse|technician|adjuster|underwriter|analyst|clerk|cashier|staff|student|traveller|traveler|requester|requestor|submitter|assignee|agent|approver|reviewer|manager|owner|author|contact|recipient|sender|payer|beneficiary|(?:card|account|policy) ?holder|person|rep|worker|supervisor|reporter|creator|kunde|kundin|mitarbeiter|(?:sach)?bearbeiter|antragsteller|cliente|klant|medewerker|salarié|demandeur|solicitante|empleado|colaborador|dipendente";
const POSTAL = "billing|shipping|delivery|mailing|(?:bill|ship|sold) to";

const NAME = /^\p{Lu}[\p{L}'’.-]*(?:,? [\p{L}'’.-]+){1,4}$|^\p{Ll}+\.\p{Ll}+$|^[\p{sc=Han}\p{sc=Hangul} ]{2,5}$/u;
const WORDS = /^[\p{L}\p{M}'’., -]+$/u;
const ABOUT_A_PERSON = new RegExp(`(?:\\b(?:${PERSON}|name)|ed (?:by|to))$`);
const STAFF =
  /\b(?:user|requester|requestor|submitter|assignee|approver|reviewer|manager|owner|author|rep|reporter|creator|(?:sach)?bearbeiter|antragsteller|(?:creat|modifi|updat|chang|enter|submitt|request|approv|review|handl|clos|resolv)ed by|assigned to)$/;
/**
 * Headings of non-personal columns whose values can look like names or phone numbers: the city
 * Charlotte, the model Luna.
 */
const THING =
  /\b(?:city|town|state|province|county|country|region|branch|store|warehouse|product|item|model|brand|plan|tier|colou?r|sku|part|isbn|ean|upc|gl account)(?: (?:name|code|number|no))?$/;

type Shape = Pick<RegExp, "test">;
const ANY = /./;
const nameLike = (shape: RegExp): Shape => ({ test: (cell) => shape.test(cell) && couldBeName(cell) });
/**
 * Matches digits that are not a date or an amount, since columns such as "Phone order date" and
 * "Gift card" contain those.
 */
const digits = (fewest: number): Shape => ({
  test: (cell) =>
    cell.replace(/\D/g, "").length >= fewest &&
    !/^\d{1,6}[.,]\d{1,3}$|^\d{1,3}(?:,\d{3})+(?:\.\d+)?$/.test(cell) &&
    !moneyIn(cell)?.unit &&
    !(/[-/.]/.test(cell) && /\b(?:19|20)\d\d\b/.test(cell) && momentIn(cell)?.["day-first"]),
});

/** A size or a step, such as "20cm round" under "Pan" and "Tier 1" under "Routing". */
const DESCRIPTION = /^\p{L}{3,}[ -]\d{1,2}(?: |$)|\d ?(?:[cm]m|k?g|m?l|oz|lbs?|in|inch|ft)\b/u;
/** Eight digits, or letters among digits, as in a number plate. */
const IDENTIFIER: Shape = {
  test: (cell) =>
    digits(8).test(cell) || (cell.length > 5 && /\p{L}/u.test(cell) && digits(1).test(cell) && !DESCRIPTION.test(cell)),
};
/** The headings, in many languages, by which an agent's fields are known to be personal. */
const saying = (...sorts: ReturnType<typeof fieldName>["personal"][]): Shape => ({
  test: (heading) => sorts.includes(fieldName(heading).personal) && !THING.test(heading),
});

const SIGNER =
  /\b(?:approver|reviewer|clerk|assignee|(?:sach)?bearbeiter|(?:approv|review|handl|check|sign|enter)ed by|assigned to)$/;
/** Roles and departments, which look like initials. */
const ROLE = /^(?:C[A-Z]O|[ASE]?VP|GM|MD|PM|TL|HR|IT|QA|A[IPR]|CS|HQ|OPS|FIN|MGR|DIR|BOT|SYS|API)$/;
const MEDICATION =
  /(?:\b(?:drug|med|medicine|prescription|rx)|m[eé]di[ck]a(?:tion|ment[eo]?))s?(?: (?:name|prescribed|requested))?$/;

/** A heading alone proves little: "phone" may hold "iPhone", and "customer" may hold "new". So its cells must fit too. */
const BY_HEADING: [what: string, heading: Shape, cell: Shape][] = [
  [
    "names",
    /\b(?:(?:first|last|given|middle|family|full|maiden|f|l|sur|fore|nick|user|vor|nach|familien) ?name|name on card|pr[eé]nom|apellidos?|cognome|sobrenome|achternaam|voornaam)$|氏名|姓名|(?<!(?:商品|製品|会社|店舗|部署)の?)名前|성명|الاسم/u,
    ANY,
  ],
  ["names", new RegExp(`\\b(?:${PERSON}) ?(?:name|naam)$|^(?:nom|nombre|nome) d\\w+ (?:${PERSON})$`), WORDS],
  ["names", new RegExp(`\\b(?:${POSTAL}) ?name$`), nameLike(WORDS)],
  [
    "names",
    new RegExp(`(?:\\b(?:${PERSON}|payee|(?:bill|ship|sold) to)|ed (?:by|to)|^(?:name|nom|nombre|nome|naam|who))$`),
    nameLike(NAME),
  ],
  [
    "names",
    { test: (heading) => ABOUT_A_PERSON.test(heading) && !THING.test(heading) },
    { test: (cell) => /^\p{Lu}\p{Ll}+$/u.test(cell) && isWordlikeName(cell) },
  ],
  [
    "names",
    /(?:(?:申[請请]|担当|承認|作成|审批|负责|经办|联系|收件)[者人]名?|(?:顧客|お客様|社員|患者)名|(?:신청|담당|승인|작성)자|고객명)$/u,
    // Not a rank or a department, such as 部長 or 财务部.
    /^(?!.{1,2}長$|.{2,}[部課팀]$)[\p{Lo}\s]{2,8}$/u,
  ],
  ["initials", /\b(?:initials|initiales|iniciales|initialen|namenskürzel|handzeichen)$/, /^(?:\p{L}[. ]*){1,4}$/u],
  ["initials", STAFF, /^(?:\p{Lu}\. ?){1,2}\p{Lu}\.?$/u],
  ["initials", SIGNER, { test: (cell) => /^(?:\p{Lu}\.? ?){2,3}$/u.test(cell) && !ROLE.test(cell) }],
  [
    "links to profiles",
    ANY,
    /^\S*\blinkedin\.com\/(?:in|pub)\/\S+$|^\S*\b(?:facebook|instagram|twitter|tiktok)\.com\/@?[\w.]+\/?$/i,
  ],
  ["links to profiles", /\b(?:profile?|github|xing)(?: (?:url|link|page))?$/, /^\S+\.[a-z]{2,}\/\S+$/i],
  ["user names", STAFF, nameLike(/^\p{L}[\p{L}._-]{3,}\d{0,4}$/u)],
  ["user names", STAFF, /^[\w.-]+\\[\w.-]+$/],
  ["user names", /\b(?:upi|vpa)(?: id)?$/, /\S@\S/],
  ["user names", /\b(?:login|twitter|instagram|handle)$/, /^@?\p{L}[\p{L}\d._]+$/u],
  ["ids of people", new RegExp(`\\b(?:${PERSON})n? ?(?:id|uuid|number|nummer|no|nr|ref|login)$`), ANY],
  [
    "ids of people",
    /\b(?:personal ?(?:nummer|nr)|matricule|matr[ií]cola|personeelsnummer)$|(?:社員|従業員)番号|工号|사번/u,
    ANY,
  ],
  [
    "phone numbers",
    /(?:phone|\bmob(?:ile|\b)|\bcontact(?: (?:no|nr|number))?$|\bcell|\bfax|\btel\b|tel[eé]f[oó]n|téléphone|handy|whats ?app|電話|电话)/u,
    digits(7),
  ],
  ["phone numbers", saying("a contact detail"), digits(7)],
  [
    "addresses",
    /(?:\baddr(?:ess)?|\bstreet|stra(?:ß|ss)e|adresse?|anschrift|\brue|direcci[oó]n|endereço|indirizzo|住所|地址)(?: ?line)?(?: ?\d)?$/u,
    /\d|\p{Lu}.* .|[\p{sc=Han}]{4}/u,
  ],
  [
    "postcodes",
    /(?:\bzip(?: ?code| postal)?|\bpost(?:al)? ?code|\bplz|postleitzahl|c[oó]d(?:e|igo) postal|\bcep|\beircode|\bpostnummer|郵便番号|邮编)$/u,
    /\d/,
  ],
  [
    "birth dates",
    /\b(?:d ?o ?b|birth ?(?:date|day|dt)|date of birth|born(?: on)?|geburts(?:datum|tag)|geboortedatum)$|naissance|nacimiento|nascimento|生年月日/u,
    /\d/,
  ],
  ["birth dates", saying("a birth date"), { test: (cell) => !!momentIn(cell) }],
  [
    "account or identity numbers",
    /\b(?:ssn|social security|national (?:id|insurance)|nino|passport|iban|cpf|dni|bsn|aadhaar|tax id|drivers? (?:s )?licen[cs]e|licen[cs]e plate|(?:credit )?card|bank account|sort code|routing|mrn|medical record|nhs|medicare|last ?(?:4|four))(?: ?(?:number|no|nr|id|digits))?$/,
    digits(4),
  ],
  ["account or identity numbers", /\b(?:rut|curp|kennzeichen|immatriculation|card fingerprint)$/, IDENTIFIER],
  ["parts of card numbers", ANY, /(?:[*•]{2}|xxxx|\bending(?: in| with)?(?! (?:19|20)\d\d))[ -]?\d{4}$/i],
  // A ledger's account numbers are shorter.
  ["account or identity numbers", /^(?:account|acct?|a c) ?(?:number|no|nr|#)$/, /^\d{8,}$/],
  [
    "account or identity numbers",
    { test: (heading) => saying("an account or identity number").test(heading) && !/\bacc(?:oun)?t/.test(heading) },
    IDENTIFIER,
  ],
  ["secrets", saying("a secret or part of a card"), IDENTIFIER],
  ["locations", saying("coordinates"), /^-?\d{1,3}[.,]\d{4,}$/],
];

const SAMPLE = 200;
/** A cell with no more words than this is a value. A longer one is prose, which is stored as text and redacted. */
const MAX_VALUE_WORDS = 8;

/** What is personal in a column, by its heading or by what redaction finds in its cells. */
function personalIn({ name, entries }: Column) {
  const step = Math.ceil(entries.length / SAMPLE);
  const cells = entries
    .filter(({ cell }, index) => index % step === 0 && !isBlank(cell) && answerIn(cell) === undefined)
    // "Ann Lee (21001)"
    .map(({ cell }) => String(cell).replace(/(?<=\p{L})(?: \([^()@]*\))+$/u, ""));
  const mostly = (fits: (cell: string) => boolean) => 2 * cells.filter(fits).length > cells.length;
  // "DOB (DD/MM/YYYY)" and "Name 1" are "dob" and "name".
  const heading = headingOf(name.replace(/(?<=\S) ?[([][^)\]]*[)\]]\W*$|(?<=name) ?\d$/i, ""));
  const isHeaded = (words: Shape) => words.test(heading) || words.test(headingOf(name));
  const [what] = BY_HEADING.find(([, words, shape]) => isHeaded(words) && mostly((cell) => shape.test(cell))) ?? [];
  if (what) return what;
  // A repair shop has diagnoses too.
  const isIllness = (cell: string) => namesIllness(cell) || /^[A-Z]\d\d\.\d{1,3}$/.test(cell);
  if (isHeaded(saying("health information")) && cells.some(isIllness)) return "diagnoses";
  // "generic" and "refill" name no drug.
  const isDrug = (cell: string) =>
    /\d ?(?:mg|mcg|ml|iu)\b|\b(?:insulin|aspirin)/i.test(cell) ||
    unknownWords(cell.toLowerCase(), () => []).some((word) => word !== "formulary");
  if (isHeaded(MEDICATION) && cells.some(isDrug)) return "medications";
  // Names in lower case, of which redaction may know only the first.
  if (ABOUT_A_PERSON.test(heading) && mostly((cell) => WORDS.test(cell) && redact(cell).includes("[name]")))
    return "names";

  const isWhereabouts = (cell: string) => /\S@\S/.test(cell) || (/\d/.test(cell) && redact(cell).includes("[address]"));
  if (THING.test(heading) && !cells.some(isWhereabouts)) return undefined;

  const isMeasure = (cell: string) => momentIn(cell) || (moneyIn(cell) && !/^\+[\d ]{9,}$|^\d{15,16}$/.test(cell));
  const isValue = (cell: string) => cell.split(" ").length <= MAX_VALUE_WORDS && !isMeasure(cell);
  // Redaction must remove most of the cell: "spoke to Ann Lee" is a note, while "Ann Lee" is a
  // name.
  const isPersonal = (cell: string) =>
    isValue(cell) && 2 * redact(cell).replace(/\[[^\]]*\]/g, "").length < cell.length;
  if (mostly(isPersonal)) return "personal values";
  // A choice is stored as it is, so even a few e-mail addresses or phone numbers among its words are too many.
  const isContact = (cell: string) =>
    /@|\d{3}/.test(cell) && isPersonal(cell) && /\[(?:e-?mail|phone)/i.test(redact(cell));
  return entries.length <= SAMPLE && cells.some(isContact) ? "personal values" : undefined;
}

/** The columns that do not look personal, or that an option asks for. It notes the others. */
export function withoutPersonal(table: Table, columns: Column[], options: ImportOptions, findings: Findings) {
  const { keep = [], key = [], type = [], stakes = [] } = options;
  const asked = [keep, key, type.map(({ column }) => column), stakes].flat().map((name) => table.require(name));
  const found = columns.map((column) => ({
    column,
    what: column.name && !asked.includes(column) && personalIn(column),
  }));
  const leftOut = found.filter(({ what }) => what).map(({ column, what }) => `${column.name} (${what})`);
  if (leftOut.length > 0)
    findings.notes.push(
      `Left out, as they look personal: ${abbreviatedList(leftOut, 40)}. --subject and --actor take a column of people, who can then be erased. --keep stores a column as a fact.`,
    );
  return found.filter(({ what }) => !what).map(({ column }) => column);
}

/**
 * Drops personal-looking facts from a kind that an import inferred, recognized by open decisions
 * and no titles. Facts that a host declared are kept.
 */
export function withoutPersonalFacts(
  table: Table,
  kind: KindSpec,
  facts: Source[],
  options: ImportOptions,
  findings: Findings,
) {
  const isGuessed = ({ title, type, open }: Field) => !title && type !== "integer" && (type !== "choice" || open);
  if (!kind.openDecisions || kind.policy || !kind.facts.every(isGuessed)) return facts;
  const columns = facts.flatMap(({ column, field }) => (field.key ? [] : column));
  const allowed = withoutPersonal(table, columns, options, findings);
  return facts.filter(({ column, field }) => field.key || allowed.includes(column));
}
