import { isPlainOneOff } from "@overrule/language";
import { describe, expect, it } from "vitest";
import { z } from "zod";
import { defineKind } from "../define/kind.ts";
import { traitInText } from "../guards/traits.ts";
import type { Languages } from "../kind/languages.ts";
import { draftSchema, type Version } from "../lesson/lesson.ts";
import { isWorthProposing } from "../replay/worth-proposing.ts";
import { createHistory } from "../review/create-history.ts";
import { blockOnFact } from "../review/guard.ts";
import { replay } from "../review/replay.ts";
import { conceptsOfReason, mentionFinder, numbersInReason } from "./mentions.ts";
import { isOneOff } from "./one-off.ts";

const kindWith = (languages?: Languages) =>
  defineKind({
    name: "refund",
    facts: z.object({
      tier: z.enum(["standard", "gold"]),
      giftCard: z.boolean(),
      orderTotal: z.number(),
      lateDeliveries: z.number(),
      budget: z.object({ remaining: z.number() }),
      lines: z.array(z.object({ category: z.enum(["legal", "food"]) })),
      Lagerbestand: z.number(),
      fragilidad: z.number(),
    }),
    action: z.object({ decision: z.enum(["approve", "deny"]) }),
    languages,
  }).spec;
const kind = kindWith();
const turkish = kindWith({
  tr: {
    oneOff: ["bu sefer*"],
    deniedAfter: ["değil"],
    traits: { family: { wording: ["hamile*"] } },
    glossary: { gold: ["altın*"] },
  },
  es: { oneOff: ["de chiripa (a+)+"] },
});

describe("mentions", () => {
  const find = (reason: string, of = kind) =>
    mentionFinder(of)(reason, { tier: "gold", "lines[].category": ["food", "legal"] });

  it.each([
    ["cliente de oro, tercer retraso en la entrega", ["tier", "lateDeliveries"]],
    ["ゴールド会員で配送遅延", ["tier", "lateDeliveries"]],
    ["one line is legal work", ["lines[].category"]],
    ["kein Bestand mehr im Lager", ["Lagerbestand"]],
    ["a loyal customer", ["tier"]],
    ["el paquete se perdió", []],
    ["not in stock", ["Lagerbestand"]],
    ["por sus fragilidades", ["fragilidad"]],
    ["always look up the order before you offer anything", []],
    ["in order to keep the customer", []],
    ["the gift wrap was torn", []],
    ["sent a birthday card", []],
  ])("finds the facts that %j speaks of", (reason, facts) => expect(find(reason).mentioned).toEqual(facts));

  it.each([
    "nothing to do with gold tier; the deliveries were late",
    "late deliveries, not because of the gold tier",
    "gold tier, but that is not why: late deliveries",
    "no tiene nada que ver con el nivel oro, hubo retrasos en la entrega",
    "não tem nada a ver com o nível ouro, entrega atrasada",
    "rien à voir avec le niveau, livraison en retard",
    "hat nichts mit dem Goldstatus zu tun, Lieferung verspätet",
    "il livello oro non c'entra, consegna in ritardo",
    "heeft niets met goud te maken, levering vertraagd",
    "złoty poziom nie ma znaczenia, dostawa opóźniona",
    "золотой уровень ни при чём, доставка опоздала",
    "ゴールド会員とは関係なく、配送遅延のため",
    "与金卡等级无关，是配送延误",
  ])("takes %j to rule the tier out", (reason) =>
    expect(find(reason)).toEqual({ mentioned: ["lateDeliveries"], ruledOut: ["tier"] }),
  );

  it("reads a host's glossary", () => expect(find("altın müşteri", turkish).mentioned).toEqual(["tier"]));

  it.each([
    ["15 % restocking fee", [0.15]],
    ["nach 30 Tagen", [30]],
    ["over two weeks", [2, 14]],
    ["la mitad de 2.000,50", [2000.5, 0.5]],
    ["超过30天", [30]],
  ])("reads the numbers in %j", (reason, numbers) => expect(numbersInReason(kind, reason)).toEqual(numbers));

  it("gives a reason's concepts in English", () =>
    expect([...conceptsOfReason(kind, "hace más de 30 días")]).toEqual(["ago", "above", "day"]));
});

describe("protected facts", () => {
  const causeFor = (name: string, ...choices: string[]) =>
    blockOnFact(kind, { name, type: choices.length > 0 ? "choice" : "number", choices })?.cause;

  it.each(
    `customer.age order.customer.disabled passengers[].date_of_birth cliente.edad fechaNacimiento idade sexe Kundenalter kunde.alter Geburtsdatum
     età fascia_eta leeftijd płeć PLEC wiek_klienta пол дата_рождения 年齢 性別 国籍 宗教信仰 ＳＥＸＯ`.split(/\s+/),
  )("blocks %s", (name) => expect(causeFor(name)).toBe("protected_trait"));

  it.each("order.age account.age_days eta Kontoalter edad_de_la_cuenta agenzia genre 障害発生数 полка".split(" "))(
    "lets a lesson read %s",
    (name) => expect(causeFor(name)).toBeUndefined(),
  );

  it.each([
    "F M",
    "m w d",
    "H M",
    "K M",
    "м ж",
    "女 男",
    "Ｆ Ｍ X",
    "Christian Hindu none",
    "katholisch evangelisch keine",
    "branca preta parda",
  ])("blocks the values %s under an opaque name", (values) =>
    expect(causeFor("q7", ...values.split(" "))).toBe("protected_trait"),
  );

  it.each(["size S M L", "q7 H M L", "billingPeriod W M", "q7 A B C D F", "day M T W F S", "q7 men women kids"])(
    "lets a lesson read %s",
    (column) => {
      const [name = "", ...values] = column.split(" ");
      expect(causeFor(name, ...values)).toBeUndefined();
    },
  );

  it.each([
    "Christian in finance approved it",
    "late, Gay Peterson signed off",
    "parcel to Islam Karimov",
    "order for Catholic Charities",
    "German customer service confirmed",
  ])("finds no trait in %j", (reason) => expect(traitInText(kind, reason)).toBeUndefined());

  it.each(["she is Christian", "Muslim Customer", "closed for a Jewish Holiday", "Muslim, so no"])(
    "finds religion in %j",
    (reason) => expect(traitInText(kind, reason)).toBe("religion"),
  );
});

describe("a host's languages", () => {
  it("adds to a built-in language and brings a new one, for that kind alone", () => {
    const reasons = ["BU SEFERLİK", "bu seferlik degil", "de chiripa a"];
    expect(reasons.map((reason) => isOneOff(turkish, reason))).toEqual([true, false, true]);
    expect(reasons.some((reason) => isOneOff(kind, reason))).toBe(false);
    expect(traitInText(turkish, "müşteri hamileymiş")).toBe("pregnancy or family status");
  });

  it("refuses a new language that could find no one-off", () =>
    expect(() => kindWith({ tr: { stopWords: ["ve"] } })).toThrow(/languages\.tr.*needs "oneOff"/));
});

describe("a verdict", () => {
  const lesson = {
    ...draftSchema.parse({ trigger: [{ fact: "tier", op: "in", value: ["gold"] }], action: { decision: "approve" } }),
    id: "L1",
    version: 1,
  } as Version;
  function replayed(reasonOf: (index: number) => string, of = kind) {
    const history = createHistory(of);
    for (let index = 0; index < 80; index++) {
      const [tier, decision, reason] =
        index % 4 === 0 ? ["gold", "approve", reasonOf(index)] : ["standard", "deny", null];
      history.put({ id: `t${index}`, facts: { tier }, proposed: { decision: "deny" }, decided: { decision }, reason });
    }
    const { summary, evidence } = replay(history, lesson, []);
    return { ...summary, isProposed: isWorthProposing(history, lesson, evidence) };
  }

  it("is no pass on reasons that nothing can read, until the language is added", () => {
    const { verdict, notes } = replayed(() => "müşteri altın üye");
    expect([verdict, notes[0]]).toEqual([
      "thin",
      expect.stringContaining("20 corrections have reasons in a language that Overrule cannot read"),
    ]);
    expect(replayed(() => "müşteri altın üye", turkish).verdict).toBe("pass");
  });

  it("is a pass where the readable corrections are enough", () => {
    const { verdict, notes } = replayed((index) => (index === 0 ? "müşteri altın üye" : "PO mismatch"));
    expect([verdict, notes.at(-1)]).toEqual(["pass", expect.stringContaining("It passes without that one")]);
  });

  it("is no pass on a fact that the reasons rule out, and nothing is proposed", () =>
    expect(replayed(() => "nothing to do with gold tier")).toMatchObject({ verdict: "thin", isProposed: false }));
});

it.each(["just this once", "a one-off", "not a one-off", "one-off payment", "we always allow a one-time exception"])(
  "agrees with the page on %j",
  (reason) => expect(isPlainOneOff(reason)).toBe(isOneOff(kind, reason)),
);
