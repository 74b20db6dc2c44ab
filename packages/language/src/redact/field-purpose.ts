// No list has every name, so a word that no dictionary has is stored only where the field's name explains it.
import { fold, plain } from "../reading/normalize.ts";
import { lookUp } from "./lexicon/lexicon.ts";
import { couldBeName } from "./name-like.ts";
import { isEnglish, wordsOf } from "./words.ts";

const oneOf = (words: string) => fold(words.trim().split(/\s+/).join("|"));

const THING_WORD = new RegExp(
  `(?:^| )(?:${oneOf(`
    status state stage phase step outcome result action event type kind sort class category subcategory group segment
    tier plan level grade rank priority severity reason cause method mode channel source origin destination code unit
    brand make model series edition variant version product item sku service feature package bundle program programme
    vendor supplier merchant carrier courier provider manufacturer insurer issuer network bank airline company
    organization organisation org store warehouse site branch hub airport department team queue role permission scope
    app application system platform tool integration os browser device processor engine environment env project
    repo repository cluster database resource colou?r size material style flavou?r scent finish cabin fare
    currency country nationality region market locale language timezone tag label topic industry sector
    typ art stand stato staat etat tipo tipi soort
  `)})(?:e?s)?(?: name| code| key| value)?$`,
);
/** These also end compounds, and scripts without spaces have no word boundary. */
const THING_ENDING = new RegExp(
  `(?:${oneOf(`
    status zustand kategorie stufe klasse grund methode marke farbe größe währung zahlungsart versandart lieferant
    estado situacao statut categoria categorie nivel niveau livello motivo motif raison reden metodo marca marque merk
    moneda moeda devise valuta canal kanal couleur colore proveedor fournisseur fornitore fornecedor
    статус состояние тип вид категория уровень причина способ валюта
    状态 狀態 状態 类型 類型 种类 種類 種別 类别 類別 分类 分類 区分 等级 等級 级别 原因 理由 方式 方法 品牌 颜色 渠道
    ステータス カテゴリ ランク プラン 상태 유형 종류 등급 분류 사유 방법
  `)})s?(?: (?:de|del|di|do|du) \\p{L}+)?$`,
  "u",
);
/** A form builder's or a legacy table's keys say nothing of their values: `x`, `custom_field_7`, `value`. */
const GENERIC_KEY = /^(?:\p{L}{1,2}|values?|vals?|fields?|cols?|columns?|attrs?|attributes?|data|custom|extra|misc)$/u;
/** "Handler", "inspector", "pharmacist", "trustee" and "accountant" are people. */
const AGENT_NOUN = /\p{L}{3}(?:er|or|ist|ee|ant|ian)s?$/u;
const AMOUNT_ABBREVIATION = /^(?:amt|qty|bal|tot|val|cnt|min|max|avg|pts|km|kg|ms|usd|eur|gbp|jpy|inr|cad|aud|chf)$/;
const POSTCODE_KEY = /(?:^| )(?:cp|cap|npa|psc|irsz|pin ?code|post ?nr|zip ?\d|eircode)$/;

function readKey(path: string) {
  const [leaf = "", parent = ""] = path.split(".").map(plain).toReversed();
  const last = leaf.replace(/ ?\d+$/, "").replace(/.* /, "");
  const namesThing = (key: string) => THING_WORD.test(key) || THING_ENDING.test(key);
  const isGeneric = GENERIC_KEY.test(last) || last === "";
  return {
    leaf,
    last,
    isGeneric,
    // `status.value` and `product.options.fit` describe what their parent names.
    isThing: namesThing(leaf) || (isGeneric && namesThing(parent)) || /^(?:options?|specs?)$/.test(parent),
  };
}

/** Whether a string could be a person's name, under a key that does not say that it holds something else. */
export function isUnexplainedName(path: string, value: string) {
  const { last, isGeneric, isThing } = readKey(path);
  if (isThing || /^[\p{Lu}\d]{1,4}$/u.test(value) || !couldBeName(value)) return false;
  // Enum values are written in one case, and names are not. User names are, so an unclear key settles it.
  const isWrittenAsName = /\p{Lo}/u.test(value) || wordsOf(value).some(({ isCapitalized }) => isCapitalized);
  return isWrittenAsName || isGeneric || AGENT_NOUN.test(last) || !isEnglish(lookUp(last));
}

/** Whether a number could be a postcode, under a key that does not say that it holds something else. */
export function isUnexplainedPostcode(path: string, value: number) {
  if (!Number.isInteger(value) || value < 1000 || value > 999_999) return false;
  const { leaf, last, isGeneric, isThing } = readKey(path);
  // A `cap` is more often a limit, and limits are round.
  if (POSTCODE_KEY.test(leaf)) return last !== "cap" || value % 50 !== 0;
  const isUnclear = isGeneric && !isThing && !AMOUNT_ABBREVIATION.test(last) && !/^values?$/.test(last);
  return isUnclear && value >= 10_000 && value <= 99_999;
}
