import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { itKeeps, itReplaces } from "./marked.test-support.ts";
import { redact } from "./redact.ts";

// Joined here, so that no scanner takes this file for a leak.
const RANDOM = "q7Zk2Lm9Xw4Rt8Bv1Nc6Hy3Jd5Fg0PsAeUoI";
const key = (prefix, length = 36) => prefix + RANDOM.slice(0, length);

describe("redact", () => {
  itReplaces(
    "e-mail",
    `Wrote to «ada@example.com».
    Use '«o'neil+shop@mail.example.co.uk»' or <«JOSÉ@münchen.example»>
    mailto:«a@b.example»,«c@d.example»
    /unsubscribe?to=«ada%40example.com»&list=4
    she is «ada [at] example.com»`,
  );

  itReplaces(
    "phone",
    `Customer is on «+44 20 7946 0958» until 17:30.
    Tried «+1 415 555 0134» 3 times
    Tried «+1 415 555 0134» 2024-03-15
    «+46 (0)8 928 571 38», «+447700900123» or «(+49) 30 901820»
    Spouse: «(415) 555-0134 ext. 12», «415.555.0134», «1-800-555-0199», «415 555 0134»
    Order 88231, «415-555-0134», wants it by Friday
    Left a voicemail at «555-0134» about order 5550134
    Call me on «01.84.17.61.18» after 14:00
    Her mobile is «9469 9966» and she paid 1 250 EUR
    Phone: «4155550134»
    her number is «4155550134»
    Texted «98765 43210» twice
    reach him at «612 34 56 78» tomorrow
    «781 1704» (office)
    Neighbour has the parcel, «020 7946 0958»
    Neighbour has the parcel, «07700900123»
    Phone number for the customer is «555-0134» or «555-0135»
    «123-456-7890», «8 (912) 345-67-89», «+49 30/901820», «+34 612 345 000»
    «+33 1 84 17 61 18» hours 9-5
    «(415) 555-0134»/«(415) 555-0135», «+14155550134»«+14155550135»
    Rückruf unter «030/9018200»
    «0044 20 7946 0958» is the warehouse
    Called «415‑555‑0134» and «４１５-５５５-０１３５»`,
  );

  itReplaces(
    "card",
    `Charged twice to «4111 1111 1111 1111» 12/27
    «4111-1111-1111-1111» 123
    In 2024 «4111 1111 1111 1111» «5555 5555 5555 4444»
    Refund to «378282246310005», not «3782 822463 10005».
    «2223003122003222» and «6759649826438453»
    For this case: «4111111111111111», and 1,«4111111111111111»,12/27
    Paid 1500 «378282246310005» 50 times
    Block card no «503867297114»
    card number is «4111 1111 1111 1112», as she typed it
    card#«4111111111111111» on order 4000123412341234`,
  );

  itReplaces(
    "iban",
    `Pay «DE89 3704 0044 0532 0130 00» by 2024-03-15
    «BE68 5390 0754 7034» from now on
    to «gb82west12345698765432» or «FR14 2004 1010 0505 0001 3M02 606».
    «NL91 ABNA 0417 1643 00» «NO93 8601 1117 947»
    IBAN: «DE88 3704 0044 0532 0130 00» was mistyped`,
  );

  itReplaces(
    "account",
    `sort code «20-45-77» account «43219876», order 55512345
    routing number «021000021», acct # «1234567890»
    refund 1,200.50 to her bank account «55779911»
    Kontonummer «0532013000» BLZ «37040044»`,
  );

  itReplaces(
    "national id",
    `Matches «078-05-1120» on file
    SSN ending in «1120», last four of her social is «1120», ssn xxx-xx-«1120»
    MRN: «00482913», patient id «00912345», DL# «S530-4607-5123»
    SSN «078051120», social security number is «078 05 1120»
    NI «AB 12 34 56 C», «12345678Z», «RSSMRA85T10A562S», «529.982.247-25», «131052-308T», «11010519491231002X»
    SSN on file is «078051120», or SSN-«078-05-1120»
    Passport no. «C01X00T47» expires 2031-05-01
    driver's license number is «F162823540116»
    Aadhaar «2345 6789 0124», SIN: «046 454 286»`,
  );

  itReplaces(
    "ip",
    `Logged in from «203.0.113.7»:8443, then «198.51.100.24».
    «10.0.0.1»-«10.0.0.9», «192.168.001.010»/24 and DNS «8.8.8.8»
    IP:«2001:db8:85a3::8a2e:370:7334», [«2001:db8::1»]:443, «::ffff:192.0.2.1», «2001:db8::»/32
    «2001:0db8:85a3:0000:0000:8a2e:0370:7334»: blocked`,
  );

  itReplaces(
    "secret",
    `She pasted «${key("sk_live_", 24)}» and «${key("ghp_")}».
    «${key("sk-ant-api03-")}», «${key("xoxb-1234-")}», «${key("AIza", 35)}», «AKIA${"IOSFODNN7EXAMPLE"}»
    «${key("eyJ", 17)}.${key("eyJ")}.${key("")}» expired
    Authorization: Bearer «0a1b2c3d4e5f60718293a4b5»
    api_key=«0a1b2c3d4e5f»&page=2 and {"clientSecret": "«0a1b2c3d»"}
    postgres://«app:s3cret»@localhost/shop
    password is «hunter2», PIN «4821», CVV: «123», password: «swordfish»
    gate code «4821», lockbox code is «7731»
    password: "«correct horse battery staple»"
    api key is «abcdef123456», or «5d41402abc4b2a76b9719d911017c592»
    found «${key("")}» in the ticket`,
  );

  it("takes out a private key, whole or cut short", () => {
    const [begin, end] = ["BEGIN", "END"].map((word) => `-----${word} RSA PRIVATE KEY-----`);
    expect(redact(`got ${begin}\n${RANDOM}\nAb==\n${end} today`)).toBe("got [secret] today");
    expect(redact(`got ${begin}\n${RANDOM}\n${RANDOM}\n, cut`)).toBe("got [secret]\n, cut");
  });

  itReplaces(
    "name",
    `«Ada Lovelace» asked; «ADA» and «lovelace»'s partner agree. Canada and adapters stay.
    «Jose Garcia-Marquez», «GARCÍA» and «josé»
    «Ludwig van Beethoven» missed the van, says «Beethoven»
    «Will Brown» will return the brown box. Will approve once «Will» sends it.
    «will brown» is right, and «will» asked twice
    refund for «will», alias «AdaLovelace»
    «May» may get it by May 3, as in May
    «Don O'Neil» said so, but I don't know Mr. «O’Neil»
    «田中»さんは«田中太郎»です
    [name] and [card] are no names, «Card» is`,
    [
      "Ada Lovelace",
      "José García-Márquez",
      "Ludwig van Beethoven",
      "Will Brown",
      "May Card",
      "Don O'Neil",
      "田中 太郎",
    ],
  );

  it("reads names as text, and passes over empty ones", () => {
    expect(redact("a.b (c) costs $5", ["", " ", ".*", "(", "$&"])).toBe("a.b (c) costs $5");
  });

  itKeeps(`
    Gold customer, third late delivery in 90 days, so $5,000 is fine.
    Refund 1.250.000 IDR, €1 250 000,50, 1234567.89 or CHF 1'250'000 in total
    Customer called to raise the limit to 2500000
    Balance moved +1 250 000, then +12500.50 and +15% on 2023
    Called on 2024-03-15 14:30, on 15.03.2024, on 03/15/2024 and on 03-15-24
    Called from 01.02.2024-05.02.2024, texted at 09.30-10.45, reachable 0900-1730
    Phone 2019-2023 models, phone 500-1000, mobile 1299.99
    Delivered 05 03 2024 at 09:15:30, logged 2024-03-15T09:15:30.123+01:00 (1710494130123)
    Sizes 38 40 42 44 46 sold 120 340 560 units, in 2021 2022 2023 2024
    Orders 100-200 ship free; 1000-2500 need approval; 3-5 days
    Called about order 4155550134 and order #415-555-0134
    Order 112-4567890-1234567 and order no. 078-05-1120
    Orders 415-555-0134, 415-555-0135 and 415-555-0136 were split
    Order number is 4111111111111111, paid by card
    Card declined for invoice 2024-000123, INV-2024-0001234, PO 0042-123456
    Invoice 2024/0815/123456 and credit note 0042-123456
    Tracking 1Z999AA10123456784, 1Z 999 AA1 01 2345 6784, RR123456785GB
    USPS 9400 1118 9922 3197 4284 90, also 9400111899223197428490
    FedEx 6129 9998 8201, DHL 00340434161094042557, tracking: 0123 4567 8901
    SKU 415-555-0134, SKU-078-05-1120, AB-0123-456789, 0123-456789-XL, SKU AB123456C
    EAN 4006381333931, ISBN 978-0-306-40615-7, 0-306-40615-2, UPC 036000291452
    Fixed in v1.2.3.4, version 10.2.14.3, Chrome 120.0.0.0, 2.4.1.0 and 10.0.19045.3803
    Upgraded from 1.20.3.4 to 1.21.0.11 under clause 12.3.14.1
    Card ending 4242 expires 12/27; gift card 1234 5678 9012 3456 has 50 left
    Charge ch_3MmlLrLkdIwHu7ix0snN0B15, case 550e8400-e29b-41d4-a716-446655440000
    See https://shop.example.com/Help/Returns/LateDeliveryPolicy2024/Section12?order=1234567890
    Password was reset 3 times; the key account is on basic plan2024, token refund of 20
    Password: reset twice. Key: customer loyalty. Secret Santa order, passport expired 2024-03-15
    Bought 3@4.50, 5@12.50each, ratio 16:9, std::vector, logo@2x.png, @finance approved
    Ship to 94107-1234, at 37.774929, -122.419416, 1920x1080, flight BA 0123 on 12 March
    Phone arrived broken, serial 356938035643809, ticket 0123456789
    Customer contacted us about 1234567 and the phone is 1299 dollars
    Post to account 6100-200, as customer account 77120034 has error code 50012 and the summer social 2024
    Bank fees go to account 6100, and the bank account was 1,250,000.00 short on 2024-03-15
    Tier limits 250-500-1000, net change +12345678.90, messaged on 12 03 2024
    Customer reached limit at 1234567; charged card 1500 2500 3500
    The key 2024-Q3-renewal-deal ships in commit 5d41402abc4b2a76b9719d911017c592
    Policy (2024) 123-456 allows (100) 200 points`);

  it("makes NUL and half a surrogate pair storable, and keeps whole pairs", () => {
    expect(redact("a\0b \uD83D 😀 \uDE00 ada@example.com\0")).toBe("a\uFFFDb \uFFFD 😀 \uFFFD [e-mail]\uFFFD");
  });

  it("gives storable text that a second redaction leaves alone, however values run together", () => {
    const pieces = `4111111111111111|4111 1111 1111 1111|+44 20 7946 0958|415-555-0134|078-05-1120|10.0.0.1|::1|555 0134
      |DE89370400440532013000|a@b.example|Ada|will|name|phone|card|order|password|token|call|[phone]|[name]|2024-03-15
      |Mrs |Maria|Okonjo|van |42 |Elm Street|born |, |_|/|4155550134|Apt 4|bank account |M14 5RT|ssn |spoke to 
      |${RANDOM}|0|12| | | |-|.|:|=|(|)|[|]|+|@|\0|\uD83D|\uDE00|é|𝐀`.split(/\s*\n\s*\||\|/);
    const texts = fc.array(fc.constantFrom(...pieces), { maxLength: 14, size: "max" }).map((parts) => parts.join(""));
    const names = ["Ada Name", "Will Phone", "𝐀da"];
    fc.assert(
      fc.property(texts, (text) => {
        const once = redact(text, names);
        expect(once).not.toMatch(/[\0\p{Surrogate}]|\[redacted\]/u);
        expect(redact(once, names)).toBe(once);
      }),
      { seed: 1, numRuns: 1500 },
    );
  });

  it("gives up the whole text where each value hides the next", () => {
    expect(redact("card4111111111111111".repeat(2))).toBe("card[card]card[card]");
    expect(redact("card4111111111111111".repeat(20))).toBe("[redacted]");
  });

  it("finds a value at the end of the longest reason", () => {
    const filler = "1 ".repeat(4990);
    expect(redact(`${filler}ada@example.com`)).toBe(`${filler}[e-mail]`);
  });
});
