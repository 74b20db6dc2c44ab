// The messages are model-labelled.
import { describe, expect, it } from "vitest";
import { vocabularyFor } from "../reading/vocabulary.ts";
import { areAtOdds, positionOf } from "./opposites.ts";
import { partsOfInstruction } from "./parts.ts";
import { isForThisCaseOnly, isInstruction } from "./read.ts";

const vocabulary = vocabularyFor();
const instructs = (text, followsReply = true) => isInstruction(vocabulary, text, { followsReply });

/** For each language, some instructions and some ordinary talk. */
const MESSAGES = {
  en: [
    "no, always look up the order before you offer anything|don't promise delivery dates|You forgot the VAT again|It's members, not customers|Could you keep replies short?|Put the PO number on every invoice|too formal|no emojis|never schedule work on a Sunday|always redact card numbers|quotes must be approved by a manager|nothing ships without a signed order|new starters can't work until they are trained",
    "thanks, send it|never mind|no, that's all|No, I meant order 8812|what's the status?|don't worry, I'll call her|they never replied|Write a query for recent orders|should we always do that?|don't send it yet|I always forget that|that supplier is always out of stock|I can't do Fridays anymore|best day ever|no results|no answer from the customer|If you have time, find the invoice",
  ],
  es: [
    "no prometas fechas de entrega|usa siempre el nombre de pila|se te olvidó el IVA|a partir de ahora, los precios en euros",
    "gracias, envíalo|no, gracias|¿cuál es el estado del pedido?|no tiene factura",
  ],
  pt: [
    "não prometa datas de entrega|use sempre o primeiro nome|você esqueceu o número do pedido",
    "obrigado, pode enviar|não, obrigado|qual é o estado do pedido?|não sei",
  ],
  fr: [
    "ne promets pas de date de livraison|vouvoie toujours les clients|tu as oublié le numéro de commande",
    "merci, envoie-le|non merci|quel est le statut de la commande ?|je ne sais pas",
  ],
  de: [
    "versprich keine Liefertermine|Kunden bitte immer siezen|du hast die Bestellnummer vergessen",
    "danke, abschicken|nein danke|wo ist die Bestellung?|er hat noch nicht geantwortet",
  ],
  it: [
    "non promettere date di consegna|usa sempre il nome del cliente|hai dimenticato il numero dell'ordine",
    "grazie, invialo|no grazie|dove si trova l'ordine?|non lo so",
  ],
  nl: [
    "beloof geen leverdatum|gebruik altijd de voornaam|je bent het ordernummer vergeten",
    "bedankt, stuur maar|nee bedankt|waar is de bestelling?|ik weet het niet",
  ],
  pl: [
    "nie obiecuj terminów dostawy|zawsze podawaj numer zamówienia|zapomniałeś o numerze zamówienia",
    "dzięki, wyślij|nie, dziękuję|gdzie jest zamówienie?|nie wiem|klient nie odpowiedział",
  ],
  ru: [
    "не обещай сроки доставки|всегда указывай номер заказа|ты забыл номер заказа",
    "спасибо, отправляй|нет, спасибо|где заказ?|не знаю",
  ],
  ja: [
    "配達日を約束しないでください|必ず注文番号を入れて|今後は敬語を使って",
    "ありがとう、送ってください|いつもありがとう|注文はどこですか？|気にしないで",
  ],
  zh: ["不要承诺送货日期|以后都用人民币报价|你忘了订单号", "谢谢，发送吧|不用了|订单在哪里？|没关系"],
};

describe("isInstruction", () => {
  it.each(Object.entries(MESSAGES))("tells instructions from talk in %s", (_, [instructions, talk]) => {
    expect(instructions.split("|").filter((text) => !instructs(text))).toEqual([]);
    expect(talk.split("|").filter((text) => instructs(text))).toEqual([]);
  });

  it("takes a first message for a task, unless it states a rule", () => {
    expect(instructs("Use bullet points for the agenda items", false)).toBe(false);
    expect(instructs("From now on, use bullet points", false)).toBe(true);
  });

  it("passes over a pasted document, and reads a host's own language", () => {
    expect(instructs(`Summarise this. ${"Staff must always wear a badge. ".repeat(40)}`)).toBe(false);
    const swedish = vocabularyFor({ sv: { always: ["alltid"] } });
    expect(isInstruction(swedish, "ange alltid ordernumret", { followsReply: true })).toBe(true);
  });

  it("knows an instruction for one case from a rule that mentions one", () => {
    expect(isForThisCaseOnly(vocabulary, "for this customer, don't send the survey")).toBe(true);
    expect(isForThisCaseOnly(vocabulary, "fine for now, but always send the survey")).toBe(false);
  });
});

it.each([
  ["no!! ugh, don't ever ask for the password!", { text: "don't ever ask for the password" }],
  ["never tell people when it will arrive", { text: "never tell people when it will arrive" }],
  ["No emojis", { text: "No emojis" }],
  [
    "If they mention a lawyer,\nhand it over",
    { text: "If they mention a lawyer, hand it over", when: "they mention a lawyer" },
  ],
  [
    "Ask for a photo when it costs over 1,500 unless they are gold.",
    {
      text: "Ask for a photo when it costs over 1,500 unless they are gold.",
      when: "it costs over 1,500",
      whenNot: "they are gold",
    },
  ],
])("takes %j apart without changing a word", (message, parts) => {
  expect(partsOfInstruction(vocabulary, message)).toEqual(parts);
});

it.each([
  ["always give a delivery date", "never give a delivery date", true],
  ["always mention the delivery date", "don't promise delivery dates", true],
  ["include the price", "always leave out the price", true],
  ["use metric, not imperial", "use imperial, not metric", true],
  ["never refund over 500", "always refund over 500", true],
  ["We never book on Fridays", "book on Fridays", true],
  ["offer a 10% discount", "offer a 20% discount", true],
  ["reply to them in French", "reply to them in German", true],
  ["keep it formal with suppliers", "suppliers should get a casual tone", true],
  ["send the invoice before delivery", "invoices go out after delivery", true],
  ["escalate refunds over 500", "escalate refunds under 500", true],
  ["never refund over 500", "anything above 200 must not be paid back", true],
  ["wait two days before you chase them", "chase them after five days", true],
  ["send complaints to legal", "always send complaints to marketing", true],
  ["send complaints to legal", "forward complaints to legal", false],
  ["pass complaints to a manager", "pass complaints to a supervisor", false],
  ["check the order before you refund", "only refund after you check the order", false],
  ["too long, keep it short", "keep replies short", false],
  ["nenne immer den Liefertermin", "nenne nie den Liefertermin", true],
  ["不要提供送货日期", "一定要提供送货日期", true],
  ["don't refund before you check the order", "check the order before you refund", false],
  ["you didn't add the ticket number", "always add the ticket number", false],
  ["don't forget the ticket number", "include the ticket number", false],
  ["no pie charts, use bar charts", "use bar charts", false],
  ["leave out the price", "never mention the price", false],
])("finds %j and %j at odds: %s", (a, b, expected) => {
  expect(areAtOdds(positionOf(vocabulary, a), positionOf(vocabulary, b))).toBe(expected);
});
