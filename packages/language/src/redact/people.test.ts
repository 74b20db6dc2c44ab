import { describe, expect, it } from "vitest";
import { itKeeps, itReplaces } from "./marked.test-support.ts";
import { redact, redactIdentifier } from "./redact.ts";

describe("redact, with no names given", () => {
  itReplaces(
    "name",
    `late; spoke to Mrs «Maria Gonzalez», who is a Gold member
    spoke to «maria gonzalez», 3rd late delivery
    ok per «priya», @«maria» approved
    refund «john» in full, «Tom» & «Anna» agree
    «dave» said its fine
    cust «john smith» wants store credit
    mr «okonjo» rang twice. «okonjo» is platinum
    cc «Oluwaseun Adeyemi» and «Nguyen Van Minh»
    «Siobhan O'Connor»'s parcel went to «Jean-Luc Moreau»
    approved by «J. Whitfield», see note from «Tom B».
    «Will Brown» asked. Will approve.
    «Mark» said to mark it paid
    «Mark» in finance needs a copy, and so do «Hope» from HR and «Adeyinka» in legal
    spoke to «bill» about the bill
    «May Chen» ordered in May
    In May «Gonzalez» complained twice
    Dr «Patel» signed off, Ms. «de la Cruz» too
    REFUND FOR «JOHN SMITH» OK
    «Jean DUPONT» a appelé hier
    Refund «Kowalczyk» in full, as on the «Fernandez» order
    Hi «Aisha», sorry for the wait
    her name is «thandiwe»
    «Gonzalez», «Maria» is gold
    Name: «Wei Zhang»
    «Ahmed al-Rashid» and «Fatima Zahra» share the account
    «Ludwig van der Berg» is a repeat buyer
    customer «Christian Weber» is upset
    talked to «rajesh kumar» re DHL delay
    Frau «Schmidt» hat das Paket nicht erhalten
    Laut «Jürgen Köhler» war die Ware beschädigt
    hablé con «José Luis Hernández», el pedido llegó tarde
    la señora «García» no recibió el paquete
    Mme «Lefèvre» n'a pas reçu le colis
    Falei com «João Pereira» sobre o pedido
    Звонил «Иван Петров», заказ опоздал
    «Thandeka» called about it, approved by «Venkat». -«Kev»
    «Rose» from the call centre confirmed, signed by «Brown»
    see «john_smith»_w2.pdf, «Gonzalez_Maria».jpg and Receipt-«Tom-Okafor».png
    «佐藤»様から電話、お客様は返金を希望`,
  );

  itReplaces(
    "address",
    `lives at «42 Elm Street», third late delivery
    left at «42 elm st», gold customer
    postcode «SW1A 1AA» does not match
    ship to «1600 N Lakeview Ave, Apt 4B, Chicago, IL 60614» instead
    «Flat 2, 17 Mill Lane, Leeds LS6 2AB». Refund 40
    went to «8 orchard close» by mistake
    «10 Orchard Road, London SW1A 2AA» refund 200
    «221B Baker Street», DHL lost it
    new address is «350 5th Avenue, New York, NY 10118»
    «PO Box 4412», so no courier
    Paket ging an «Hauptstraße 5, 10115 Berlin»
    wohnt «Berliner Str. 12a»
    «lindenweg 7» ist falsch
    livré au «12 rue de la Paix, 75002 Paris»
    vive en «Calle Mayor 14», llegó tarde
    spedito in «Via Garibaldi 22, Torino»
    «Rua das Flores, 120» não existe
    bezorgd op «Kerkstraat 18»
    «Storgatan 3», «Mannerheimintie 40» or «ul. Długa 15/3»
    address: «Vinohradská 12»
    she's at «M14 5RT» now, not «K1A 0B1», and the postcode should be «m1 4bt»
    «2200 Mission College, Santa Clara, CA 95054» or «Rose Cottage, Little Snoring, NR21 0HU»
    «740 birch road boise id 83702» is right
    delivered to «27 Ashgrove» not 72
    she lives on «Maple Road»`,
  );

  itReplaces(
    "birthdate",
    `born «14 March 1961», DOB «03/14/1961», ordered 14 March 2024
    dob «14.3.61» matches
    d.o.b. «1961-03-14»
    DOB doesn't match: «03/14/1961»
    DOB on ID is «14-Mar-1961» but system has «1961-03-15»
    wrong DOB entered on the form, should be «14.03.61», order of 2024-03-15
    Geburtsdatum stimmt nicht: «14.03.1961»
    date of birth on file is «March 14th, 1961»
    DOB:«19610314»
    was born in «1961»
    born in Leeds on «2 May 1980»
    her birthday is «June 3»
    gave «04/07/1990» as her date of birth
    geb. «14.03.1961», née le «14 février 1961», nacido el «3 de enero de 1975»`,
  );

  it("takes a date of the last century that follows a name for a birth date", () => {
    expect(redact("Maria Gonzalez (14/03/1961), customer since 02/05/1998")).toBe(
      "[name] ([birthdate]), customer since 02/05/1998",
    );
  });

  itKeeps(`Mark in billing as paid
    Refunds from sales need a receipt
    Signed by Reception, attn: Accounts Payable, in the folder named Archive
    checked with infosec, the Webhook called twice
    Figma Org seats and the Hubspot Crm are budgeted
    Closed on Martin Luther King Day, so pay the George Washington Bridge toll
    Rose from 40 to 90, and Bill from the supplier confirmed the price
    max_price and mark_as_paid are in Late_Delivery_Report.xlsx
    Row B2 3RD shelf, S9 2TB drive, flight U2 8LA, sent to 2 Evri depots
    
    Gold customer. Will approve. May need a second look.
    Bill of lading missing, Mark as paid, Grant the refund
    Will Approve If Platinum
    Pro Rata refund, Ad Hoc payment, Bona Fide error
    St Patrick's Day closure, Sam's Club receipt
    DOB verified, customer since 02/05/1998
    DOB ok. Policy start 01/02/2005 so covered
    DOB was missing on 2024-03-15
    Diamond tier, Ruby plan and Sterling Silver Ring
    Ordered in May, delivered 3 June, due April 2025
    will refund, may escalate, bill later, mark as fraud
    Bill Globex for the damage
    DHL lost it, Hermes was late, FedEx said sorry, Royal Mail too
    spoke to UPS, called Evri, asked Maersk
    Acme Corp, Northwind Traders and Initech always bill net 30
    Globex confirmed the PO, Contoso did not
    Morgan Stanley, Wells Fargo and Johnson & Johnson are key accounts
    vendor Schmidt is on hold, as is Baker Logistics
    Herman Miller chair, Dyson Airwrap, Samsung Galaxy S24, iPhone 15 Pro, the Bosch oven
    Apple Watch and Amazon Echo are Final Sale
    Black Friday order from the Austin warehouse, shipped to Paris via Hong Kong
    Per Diem exceeded, Suite 2 upgrade, Late Delivery From Austin
    Murphy Catering and Nguyen Imports bill monthly
    Contesta al cliente de Madrid
    stuck in Torre del Greco, then flew to Valencia
    The Hale, Moreno and Price account is exempt
    Paid by Visa, PayPal or Klarna
    Customer Service said no, Finance approved, asked Legal
    spoke to customer, spoke to manager, talked to sales, per policy
    cust says item dmg, pls refund asap, thx
    dont refund, recieved late but custmer is fine
    don't miss the cutoff, 200 ms timeout, MS Office licence, Sr engineer
    customer is a Christian, she is Muslim, he is German, too old at 82
    one-time goodwill, just this once
    2 hard drives and 1 USB drive, a 3 hour drive, 5 items in place
    3 orders on the way, 2 road bikes, sent via DHL 3 times, gate 12
    wrong street number on 2 labels, address is wrong 3 times
    birthday gift arrived 14 March 2024, newborn size 2, born to run
    Kunde hat das Paket nicht erhalten, Lieferung zu spät
    Falsche Lieferadresse, Garantie 2 Jahre
    el cliente es muy fiel y el pedido llegó tarde
    Client fidèle, troisième retard de livraison
    Il pacco è arrivato rotto, rimborso totale
    klant heeft het pakket niet ontvangen`);

  it("keeps the host's own terms, unless they have a title or are among the case's names", () => {
    const keep = () => ["maria_rossi", "Jordan", "12 Dock Road", "Taylor Wimpey"];
    const text = "Maria Rossi and Taylor Wimpey invoices go to 12 Dock Road, says Jordan";
    expect(redact(text, [], keep)).toBe(text);
    expect(redact("Mrs Jordan and Maria Lopez", [], keep)).toBe("Mrs [name] and [name]");
    expect(redact("Maria Rossi rang", ["Maria Rossi"], keep)).toBe("[name] rang");
  });

  it("guesses no person or street in a value that is matched exactly", () => {
    expect(redactIdentifier("Maria Rossi, 12 Dock Road, a@b.example")).toBe("Maria Rossi, 12 Dock Road, [e-mail]");
  });
});

describe("redact, on numbers", () => {
  itReplaces(
    "phone",
    `tel «+44 20 7946 0958», «4155550134»
    phones: «4155550134»; «020 7946 0958» / «2125550188» or «5550199»
    «4155550134», «+44 20 7946 0958» (home), «07700 900123», order 4155550135
    «+44 20 7946 0958» «4155550134»
    «415_555_0134», «415/555/0134», «415 - 555 - 0134», «415•555•0134», «415—555—0134»
    «+44_20_7946_0958» and «020·7946·0958»
    call «4 1 5 5 5 5 0 1 3 4»
    «415-555-0134», 2500000 refunded on 2024-03-15`,
  );

  itReplaces(
    "card",
    `«4111_1111_1111_1111», «4111/1111/1111/1111» and «4111,1111,1111,1111»
    «4111 · 1111 · 1111 · 1111» or «3782*822463*10005»
    «4111\t1111\t1111\t1111» «4111\u200B1111\u200B1111\u200B1111»
    «4 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1»`,
  );

  itReplaces("national id", "«078.05.1120», «078/05/1120», «078_05_1120» and «078 - 05 - 1120»");
  itReplaces("iban", "«DE89.3704.0044.0532.0130.00»");
  itKeeps(`order 415/555/0134, SKU_415_555_0134, sold 120, 340, 5600
    tiers 250/500/1000 and years 2021/2022/2023/2024, steps 1 2 3 4 5 6 7 8 9`);
});
