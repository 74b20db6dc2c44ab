import type { Field, KindSpec } from "@overrule/core";
import { redact } from "@overrule/runtime";
import { momentIn } from "./cells/dates.ts";
import { moneyIn } from "./cells/money.ts";
import type { Source } from "./cells/source.ts";
import { answerIn, isBlank } from "./cells/words.ts";
import type { Column, Table } from "./file/table.ts";
import { type Findings, some } from "./findings.ts";
import { headingOf } from "./guess-field.ts";
import type { ImportOptions } from "./options.ts";

const PERSON =
  "customer|cust|client|user|member|buyer|guest|patient|passenger|driver|tenant|borrower|claimant|applicant|candidate|employee|staff|student|traveller|traveler|requester|requestor|submitter|assignee|agent|approver|reviewer|manager|owner|author|contact|recipient|sender|payer|beneficiary|(?:card|account|policy) ?holder|person|rep|kunde|kundin|mitarbeiter|sachbearbeiter|cliente|klant";
const POSTAL = "billing|shipping|delivery|mailing|(?:bill|ship|sold) to";

const NAME = /^\p{Lu}[\p{L}'’.-]*(?:,? [\p{L}'’.-]+){1,4}$|^\p{Ll}+\.\p{Ll}+$|^[\p{sc=Han}\p{sc=Hangul} ]{2,5}$/u;
const WORDS = /^[\p{L}\p{M}'’., -]+$/u;
const ABOUT_A_PERSON = new RegExp(`(?:\\b(?:${PERSON}|name)|ed (?:by|to))$`);
const ANY = /./;
const digits = (fewest: number) => new RegExp(`(?:\\d\\D*){${fewest}}`);

/** A heading alone proves little: "phone" may hold "iPhone", and "customer" may hold "new". So its cells must fit too. */
const BY_HEADING: [what: string, heading: RegExp, cell: RegExp][] = [
  [
    "names",
    /\b(?:(?:first|last|given|middle|family|full|maiden|sur|fore|nick|user|vor|nach|familien) ?name|name on card|pr[eé]nom|apellidos?|cognome|sobrenome|achternaam|voornaam)$|氏名|姓名/u,
    ANY,
  ],
  ["names", new RegExp(`\\b(?:${PERSON}|${POSTAL}) ?(?:name|naam)$|^(?:nom|nombre|nome) d\\w+ (?:${PERSON})$`), WORDS],
  [
    "names",
    new RegExp(`(?:\\b(?:${PERSON}|(?:bill|ship|sold) to)|ed (?:by|to)|^(?:name|nom|nombre|nome|naam|who))$`),
    NAME,
  ],
  ["ids of people", new RegExp(`\\b(?:${PERSON})n? ?(?:id|uuid|number|nummer|no|nr|ref|login)$`), ANY],
  [
    "phone numbers",
    /(?:phone|\bmobile|\bcell|\bfax|\btel\b|tel[eé]f[oó]n|téléphone|handy|whats ?app|電話|电话)/u,
    digits(7),
  ],
  [
    "addresses",
    /(?:\baddr(?:ess)?|\bstreet|stra(?:ß|ss)e|adresse?|anschrift|\brue|direcci[oó]n|endereço|indirizzo|住所|地址)(?: ?line)?(?: ?\d)?$/u,
    /\d|\p{Lu}.* .|[\p{sc=Han}]{4}/u,
  ],
  [
    "postcodes",
    /(?:\bzip(?: ?code)?|\bpost(?:al)? ?code|\bplz|postleitzahl|c[oó]d(?:e|igo) postal|\bcep|郵便番号)$/u,
    /\d/,
  ],
  [
    "birth dates",
    /\b(?:dob|birth ?(?:date|day)|date of birth|born(?: on)?|geburts(?:datum|tag)|geboortedatum)$|naissance|nacimiento|nascimento|生年月日/u,
    /\d/,
  ],
  [
    "account or identity numbers",
    /\b(?:ssn|social security|national (?:id|insurance)|nino|passport|iban|cpf|dni|bsn|aadhaar|tax id|drivers? (?:s )?licen[cs]e|licen[cs]e plate|(?:credit )?card|bank account|last ?(?:4|four))(?: ?(?:number|no|nr|id|digits))?$/,
    digits(4),
  ],
];

const SAMPLE = 200;
/** A cell with no more words than this is a value. A longer one is prose, which is stored as text and redacted. */
const MOST_WORDS = 8;

/** What is personal in a column, by its heading or by what redaction finds in its cells. */
function personalIn({ name, entries }: Column) {
  const step = Math.ceil(entries.length / SAMPLE);
  const cells = entries
    .filter(({ cell }, index) => index % step === 0 && !isBlank(cell) && answerIn(cell) === undefined)
    .map(({ cell }) => String(cell));
  const mostly = (fits: (cell: string) => boolean) => 2 * cells.filter(fits).length > cells.length;
  const heading = headingOf(name);
  const [what] = BY_HEADING.find(([, words, shape]) => words.test(heading) && mostly((cell) => shape.test(cell))) ?? [];
  if (what) return what;
  // Names in lower case, of which redaction may know only the first.
  if (ABOUT_A_PERSON.test(heading) && mostly((cell) => WORDS.test(cell) && redact(cell).includes("[name]")))
    return "names";

  const isMeasure = (cell: string) => momentIn(cell) || (moneyIn(cell) && !/^\+[\d ]{9,}$|^\d{15,16}$/.test(cell));
  const isValue = (cell: string) => cell.split(" ").length <= MOST_WORDS && !isMeasure(cell);
  // Most of the cell must go: "spoke to Ann Lee" is a note, and "Ann Lee" a name.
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
      `Left out, as they look personal: ${some(leftOut, 40)}. --subject and --actor take a column of people, who can then be erased. --keep stores a column as a fact.`,
    );
  return found.filter(({ what }) => !what).map(({ column }) => column);
}

/** A host asks for a fact by declaring it. An import declares open kinds with no titles, and those asked for nothing. */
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
