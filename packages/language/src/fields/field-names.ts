import { PERSON } from "../languages/english-people.ts";
import { fold, plain } from "../reading/normalize.ts";

/** A key that ends in one of the `short` terms as a word, or in one of the `long` ones however it is joined. */
function endsIn(short: string, long: string) {
  const after =
    "(?: ?(?:number|num|nr|no|nummer|numero|code|line|text|value|raw|masked|local|digits|prefix|suffix|home|work|primary|secondary|old|new|from|to|deg|c|\\d+))*$";
  const [word, joined] = [new RegExp(`(?:^| )(?:${short})${after}`), new RegExp(`(?:${fold(long)})s?${after}`)];
  return (words: string) => word.test(words) || joined.test(words.replaceAll(" ", ""));
}

const SOMEONE = `${PERSON}|contact|recipient|sender|payee|payer|beneficiary|assignee|agent|staff|doctor|physician|nurse|therapist|clinician|practitioner|technician|adjuster|advis[eo]r|analyst|supervisor|occupant|renter|insured|guardian|attendee|reporter|submitter|csm|travell?er|spouse|mother|father|child|kunde|kundin|cliente|klant`;

const isAddress = endsIn(
  "addr|zip|plz|cep|rue|rua|city|town|ort|stadt|ville|apt|house|ship to|bill to|geo|gps|calle|ulica|adres",
  "address|addresse|adresse|anschrift|street|streetname|strasse|straße|straat|hausnummer|hometown|wohnort|woonplaats|direccion|domicilio|endereco|morada|indirizzo|ciudad|cidade|citta|postcode|postal|zipcode|postleitzahl|postnummer|kodpocztowy|apartment|адрес|улица|город|индекс|住所|地址|郵便番号|邮编|주소|عنوان",
);

const PERSONAL = {
  "a birth date": (words: string) =>
    /(?:^| )(?:d o b|yob|born|bday|bdate|brth|nee|geb|gebdat|gbdat|naiss|nasc|(?:fecha|fec|f) nac)(?: |$)|dob(?: |$)/.test(
      words,
    ) || BIRTH.test(words.replaceAll(" ", "")),
  "a contact detail": endsIn(
    "tel|fax|cell|mob|mail|ip|ip address|handle|handy|gsm|msisdn",
    "email|emailaddress|emailadresse|courriel|correo|correoelectronico|phone|mobile|telefon|telefono|telefone|telefoon|celular|movil|whatsapp|username|телефон|почта|電話|電話番号|电话|手机|手机号|メール|メールアドレス|邮箱|전화|전화번호|이메일|هاتف",
  ),
  "an account or identity number": endsIn(
    "ssn|sin|nino|tin|cpf|dni|nif|bsn|pan|mrn|iban|pesel|acct|plate",
    "passport|passeport|reisepass|pasaporte|socialsecurity|aadhaar|cardnumber|cardno|cardnum|accountnumber|accountno|bankaccount|routing|sortcode|kontonummer|kartennummer|numerodecompte|numerodecarte|numerodecuenta|numerodetarjeta|driverslicense|паспорт|口座番号|身份证|卡号",
  ),
  "a secret or part of a card": endsIn(
    "pin|cvv|cvc|otp|last 4|last four|exp month|exp year",
    "password|passwort|passcode|passphrase|secret|apikey|lastdigits|cardending|endingin|endswith|securityanswer|securitycode|verificationcode|accesscode|doorcode|gatecode|onetimecode|accesstoken|authtoken|refreshtoken|sessiontoken",
  ),
  "health information": endsIn(
    "dx|icd|meds?|drugs?|bmi|hb ?a ?1 ?c|a ?1 ?c|smoker|cancer|asthma|patient (?:conditions?|treatments?|procedures?)",
    "diagnosis|diagnoses|diagnose|diagnostico|diagnosi|medication|medicine|medikament|medicament|medicamento|prescription|allergy|allergies|allergie|alergia|symptom|disease|illness|chiefcomplaint|bloodtype|bloodpressure|glucose|cholesterol|diabetes|diabetic|diagnosed|vaccinated|vaccination|medicalhistory|medicalcondition|healthcondition|chroniccondition|problemlist|диагноз|診断|诊断",
  ),
  "an address": isAddress,
  coordinates: endsIn(
    "lat|lng|lon|long|coords?|latlng",
    "latitude|longitude|latitud|longitud|coordinate|koordinaten|coordonnee|coordenada|breitengrad|langengrad|geohash|широта|долгота|緯度|経度|纬度|经度|위도|경도",
  ),
  "a name": endsIn(
    `name|names|nm|nom|nome|naam|namn|navn|imie|who|signature|initials|(?:${SOMEONE}) ?names?`,
    "firstname|lastname|givenname|middlename|familyname|fullname|maidenname|displayname|surname|forename|nickname|fname|lname|nameoncard|vorname|nachname|familienname|kundenname|prenom|nomdefamille|nomcomplet|nombre|nombrecompleto|apellido|cognome|sobrenome|nomecompleto|achternaam|voornaam|nazwisko|soyad|soyadi|имя|фамилия|отчество|фио|氏名|名前|姓名|お名前|이름|성명|اسم",
  ),
};
export type Personal = keyof typeof PERSONAL | "an unnamed custom field";
const SORTS = Object.keys(PERSONAL) as (keyof typeof PERSONAL)[];

/** Keys that say what they hold only by the key above them: a part, or a type as DynamoDB, Firestore and Notion write it. */
const PART =
  /^(?:number|first|last|given|family|middle|full|day|month|year|date|x|y|code|display|(?:\w+ )?values?|[snlm]|ss|ns|number (?:int|long|double|decimal)|iso|raw|formatted|home|work|start|(?:rich |plain )?text|select|formula|string)$/;
const CUSTOM_FIELDS = /(?:fields|attributes|properties|metadata|meta data|parameters|answers|tags|settings|variables)$/;

const BIRTH = new RegExp(
  fold(
    "birth|geburt|geboren|geboorte|naissance|nacimiento|nascimento|nascita|urodzenia|fodelse|fodsel|dogum|рождени|生年月日|誕生日|出生|生日|생년월일|생일|الميلاد",
  ),
);
/** "plan name" and "items[].name" name a thing. Their values must still come from a small set. */
const NAMED_THING =
  /(?:^| )(?:product|item|line|plan|tier|category|type|status|carrier|brand|model|queue|team|department|service|role|group|label|tag|region|environment|project|tool|event|channel|priority|method|policy|country|currency)s? name$/;
/** A country is too coarse to identify anyone, and rules often depend on it. */
const COUNTRY = /(?:^| )(?:country|land|pays|pais|paese)(?: code| name| iso)?$/;
const ID_WORD =
  /^(?:ids?|uuids?|guids?|refs?|references?|numbers?|no|nr|num|nummer|numero|skus?|identifiers?|keys?|pk)$/;
const RECORD_CODE = /(?:^| )(?:(?:confirmation|booking|reservation|tracking|reference) code|locator|pnr)s?$/;
const ORDINAL = /(?:attempt|retry|version|sequence|installment|level|round|visit|reminder|step) (?:number|no|nr|num)$/;
const MEASURE =
  /(?:^| )(?:amount|total|subtotal|price|cost|balance|budget|limit|value|revenue|salary|fee|cents|bytes|size|count|remaining|spend|spent|quota|tokens|sum|paid|due)(?: |$)|(?:^| )(?:amt|income|deposit|premium|principal|betrag|preis|importe|monto|montant|valor)$/;
const MOMENT =
  /(?:^| )(?:at|on|date|time|timestamp|ts|since|until|created|updated|modified|expires|expiry|expiration|deadline|start|started|end|ended|due|opened|closed|issued|joined|hired|purchased|shipped|delivered|departure|arrival|check ?in|check ?out|last (?:login|seen|active|used))(?: ms| utc| unix| epoch)?$/;

const PROSE =
  /(?:^| )(?:note|comment|description|message|summary|body|text|content|remark|subject|memo|thought|query|instruction|bio|kommentar|notiz|bemerkung|commentaire|comentario|nota)s?$/;
const ABOUT_PERSON = new RegExp(`(?:(?:^| )(?:${SOMEONE}|rep|clerk|from|to|cc)|ed by)$`);

/** What a field's name says of its values. */
export interface FieldName {
  /** The words of its last key, less those that only say "id": `new_item_ids[]` gives "new" and "item". */
  stem: string[];
  isId: boolean;
  /** A code is a label even where it is all digits. */
  isCode: boolean;
  isMeasure: boolean;
  isMoment: boolean;
  personal: Personal | undefined;
  /** A note or a message, which is free text however short it is. */
  isProse: boolean;
  /** Names such as "assignee" or "approved by", whose values may be a role or a specific person. */
  isAboutPerson: boolean;
  /** A list such as `custom_fields`, whose items are fields and not records. */
  holdsFields: boolean;
  /** `value` or `new_value`, whose meaning a field beside it may give. */
  isBareValue: boolean;
}

export const singular = (word: string) => word.replace(/ies$/, "y").replace(/(?<![su])s$/, "");

export const wordsOfKey = (key: string) => plain(key).split(" ").filter(Boolean);

/** What a path's last key says that it holds, or else a key above it. */
function personalIn(path: string, keys: string[], isId: boolean): Personal | undefined {
  const [leaf = "", parent = ""] = keys.toReversed();
  const named = keys.slice(
    Math.max(
      0,
      keys.findLastIndex((key) => !PART.test(key)),
    ),
  );
  // `prescription_number` identifies a record, and tells nothing of health.
  const found = SORTS.find((what) => named.some(PERSONAL[what]) && !(isId && what === "health information"));
  if (found || isId) return found;
  const above = keys.slice(0, -1);
  if (above.some((key) => isAddress(key) || PERSONAL.coordinates(key))) return "an address";
  if (above.some(PERSONAL["a birth date"])) return "a birth date";
  // A prescription's refills and expiry tell no more than its number does.
  const isHealth = (key: string) => PERSONAL["health information"](key) && !/prescriptions?$/.test(key);
  if (above.some(isHealth) || (/patients?$/.test(parent) && isHealth(`patient ${leaf}`))) return "health information";
  if (/\[]\.values?(?:\[])?$/i.test(path) && CUSTOM_FIELDS.test(parent)) return "an unnamed custom field";
}

function readName(path: string): FieldName {
  const keys = path.split(".").map(plain);
  const [leaf = "", parent = ""] = keys.toReversed();
  const words = leaf.split(" ");
  const isId =
    RECORD_CODE.test(leaf) ||
    (ID_WORD.test(words.at(-1) ?? "") && !ORDINAL.test(leaf)) ||
    (words.length > 1 && words[0] === "id");
  const own = words.filter((word) => !ID_WORD.test(word));
  const stem = own.length > 0 ? own : parent.split(" ").filter((word) => word && word !== "selected");

  const isHarmless = COUNTRY.test(leaf) || NAMED_THING.test(`${parent} ${leaf}`);
  return {
    stem: stem.map(singular),
    isId,
    isCode: /(?:^| )codes?$/.test(leaf),
    isMeasure: MEASURE.test(leaf),
    isMoment: MOMENT.test(leaf) && !/(?:amount|total|balance) due$/.test(leaf),
    personal: isHarmless ? undefined : personalIn(path, keys, isId),
    isProse: PROSE.test(leaf),
    isAboutPerson: ABOUT_PERSON.test(leaf),
    holdsFields: CUSTOM_FIELDS.test(leaf),
    isBareValue: /^(?:(?:new|old|field) )?values?$/.test(leaf),
  };
}

const MAX_CACHED_NAMES = 10_000;
const names = new Map<string, FieldName>();

/** Reads a path such as `order.shipping_address.zip`, in any casing and in the commonest languages. */
export function fieldName(path: string) {
  let name = names.get(path);
  if (!name) {
    if (names.size >= MAX_CACHED_NAMES) names.clear();
    name = readName(path);
    names.set(path, name);
  }
  return name;
}
