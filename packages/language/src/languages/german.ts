import type { Language } from "./language.ts";

const PERSON =
  "((stamm)?kund(e|en|in|innen)|(antragsteller|mitarbeiter|nutzer|käufer|patient|mieter|bewerber|fahrer|inhaber)(in|innen|en|s)?|gast|person(en)?|dame|herr|mann|frau|familie|paar|leute)";
const THING =
  "(konto|kontos|bestellung|rechnung|produkts?|artikels?|fahrzeugs?|gebäudes?|forderung|firma|vertrags?|geräts?|tickets?|hundes?)";
const ADJECTIVE = "(e[mnrs]?)?";
/** The verb comes second, or last after "weil". */
const isSo = (what: string) =>
  `(${PERSON}|er|sie) ((ist|sind|war|wirkt) (schon |sehr |zu |noch |eine? ){0,2}(${what})|(schon |sehr |zu |noch |eine? ){0,2}(${what}) (ist|sind|war))`;
const NATIONAL = "(türk|syr|poln|rumän|russ|chines|ukrain|afghan|arab|ausländ|alban|bulgar)isch";

export const german: Language = {
  script: "Latn",
  compounds: true,

  oneOff: `(nur|bloß|lediglich|ausschließlich) (für |in |bei )?(dies(es)? ?(eine )?mal|das eine mal|diese[mnr] (einen )?(fall|bestellung)|heute|ein einziges mal)|dies(es)? eine mal|^nur (ein ?mal|1 x)$|für dies(es )?mal
    einmalig*|ausnahmsweise|ausnahmefall|ausnahmefälle|ausnahme(regelung|genehmigung)|einzelfall*|sonderfall|sondergenehmigung|sonderregelung|spezialfall
    (als|eine|absolute|einzige|seltene) ausnahme|^ausnahme|ausnahme (gemacht|genehmigt|gewährt)|auge (zu)?(ge)?drück*|drück* … auge zu
    (kein|keinen|ohne|nicht als) (präzedenz*|präjudiz)|(keine|nicht die|nicht zur|nicht als) (neue |allgemeine |generelle )?regel(?= ,|$| werden| machen)|kein (regelfall|standard$)
    nicht (wiederholen|verallgemeinern|noch ?(ein)?mal$|wieder vor)|erste[ns]? und (letzte|einzige)[ns]? mal|nie wieder|nächste[ns]? mal … (nicht|ablehnen|abgelehnt)|dies(es )?mal (noch|ok|okay|geht)|besondere[nr]? umstände*
    nicht zur (gewohnheit|routine|dauerlösung)|(zum|ein) letzte[ns] mal|keine dauerlösung|nicht einreißen|dies(es )?mal … (kulan|genehmig|durchgehen|akzeptier|erlaub)*|(kulanz|genehmigt|ok) dies(es )?mal`,
  thisCase: "dies*|heute|präzedenz*|nächste*",
  deniedBefore: "(nicht|kein|keine[nr]?|nie|niemals|ohne)( (nur|bloß|mehr|als|eine?|für|um)){0,3}",
  always: "immer(?! noch)|stets|jedes ?mal|ab (jetzt|sofort)|ausnahme (wenn|bei)",
  usually: "normalerweise|üblicherweise|in der regel|sonst|grundsätzlich|generell",
  contrast: "aber|jedoch|sondern|trotzdem|allerdings",

  rulesOutNext: `nichts mit|mit(?= … nichts zu tun)|nichts zu tun mit|unabhängig (vo[mn]|davon)|ungeachtet|nicht (wegen|aufgrund|weil|auf grund)|(liegt|lag) nicht (an|am|daran)|geht nicht um|egal (ob|welche*|wie)|(kein|keinen|ohne) (zusammenhang|bezug) (mit|zu[mr]?)`,
  rulesOutLast:
    "(spielt|spielen|spielte) … keine rolle|(ist|sind|war) … (egal|unerheblich|unwichtig|belanglos)|nicht (der grund|ausschlaggebend|entscheidend)|(damit|das|es) nichts zu tun(?! mit)",

  declines:
    "([^ ]+ )?(ablehn*|abgelehnt|verweiger*|zurückweisen|sperren|eskalieren)|(nein|nicht|keine?)( [^ ]+)?|manuelle prüfung",

  traits: {
    age: {
      names: `^alter( in jahren| jahre)?$|(kunden|lebens|mitarbeiter|nutzer|patienten|bewerber)alter|${PERSON} alter|alter (des |der )?${PERSON}|alters(gruppe|klasse|stufe)|geburts*|geb datum|(minder|voll)jährig`,
      wording: `rentner*|senior(in|innen|en)|pensionär*|(hoch)?betagt${ADJECTIVE}|minderjährig*|jugendliche[nr]?|im ruhestand|(ihr|sein|hohe|fortgeschrittene)(e?[mns])? alters?(?= ,|$| (ist|wegen))|(wegen|aufgrund) (des|ihres|seines) (hohen )?alters|altersbedingt|altersgründen
        (älter|jung)e[mnr]? ${PERSON}|alte[mnr]? (dame|herr|mann|frau|leute)|# jährige[mnr]? ${PERSON}|${isSo("alt|jung|älter|(über )?[1-9]\\d( jahre alt|$)")}`,
    },
    sex: {
      names: "*geschlecht*|anrede",
      wording:
        "geschlechts?|weiblich*|männlich*|(ist|als) (eine? )?(frau|mann)(?= ,|$)|(sie|er) (eine? )?(frau|mann) ist|transsexuell*",
    },
    family: {
      names: "familienstand|*schwanger*|ehepartner|hat kinder",
      wording:
        "(hoch)?schwanger*|(erwartet|bekommt) ein (kind|baby)|werdende mutter|mutterschutz|elternzeit|familienstand|(un)?verheiratet*|geschieden*|verwitwet*|witwer?|ledig|alleinerziehend*",
    },
    race: {
      names: "rasse|ethni*",
      wording: `hautfarbe|ethnisch*|dunkelhäutig*|sinti|zigeuner*|(schwarz|farbig|asiatisch|afrikanisch)e[mnr]? ${PERSON}|${isSo("schwarze?r?|araber(in)?|asiat(in)?|afrikaner(in)?")}`,
    },
    origin: {
      names: "staatsangehörig*|staatsbürger*|^herkunft$|muttersprache|aufenthalts(status|titel)",
      wording: `ausländer*|migrationshintergrund|migrant(in|innen|en)|flüchtling*|geflüchtete[nr]?|asylbewerber*|nationalität|staatsangehörigkeit|(ihrer?|seiner?) herkunft|${NATIONAL}e[mnr]? (${PERSON}|herkunft|abstammung)
        ${isSo("türk(e|in)|syrer(in)?|pol(e|in)|rumän(e|in)|russ(e|in)|chines(e|in)|ukrainer(in)?|afghan(e|in)")}`,
    },
    religion: {
      names: "konfession*|glaube|glaubens*|kirchensteuer*",
      wording: `religiös*|muslim(e|en|in|innen|a|isch*)|moslem*|islamisch*|katholi(sch*|k|kin|ken)|evangelisch*|jüdisch*|jüdin|juden|christlich*|buddhist(in|en)|zeug(e|en|in) jehovas|trägt (ein )?kopftuch|konfession*|(ihres|seines) glaubens|${isSo("jude|christ(in)?|gläubig")}`,
      values: "christ(in|entum)?|jude|judentum|orthodox",
    },
    health: {
      names: "*behinder*|krankheit*|gesundheitszustand|pflegegrad|gdb",
      wording: `(schwer|geh|seh|körper|hör)behinder*|(ihrer?|seiner?|mit|hat eine|wegen) behinderung(?! (des|der|im) )|im rollstuhl|rollstuhlfahrer*|autist(in|isch)?|hat krebs|krebs(krank|patient|erkrank)*|demenz*|(psychisch|chronisch|schwer) (krank|erkrankt)*|gehörlos*|pflegebedürftig*
        (behindert|blind|taub|krank)e[mnr]? ${PERSON}|${isSo("behindert|blind|taub|krank|dement")}`,
    },
    orientation: {
      wording:
        "sexuelle[nr]? orientierung|schwul(e[mnr]?)?|lesbisch*|lesben?|(homo|bi|hetero)sexuell*|gleichgeschlechtlich*",
    },
    politics: {
      names: "gewerkschaft*|partei(zugehörigkeit|mitglied*)",
      wording:
        "gewerkschaft(smitglied|er)*|in der gewerkschaft|parteimitglied*|politische[nr]? (ansicht|einstellung|meinung|überzeugung)*",
    },
  },
  innocent: `(alter|rasse) (des |der )?${THING}|schwangerschafts(test|kissen)*|einmalige[mnrs]? (zahlung|gebühr|kosten|kauf|passwort|code|einrichtung*|betrag)|(sehr|zu|ist|wetter) schwul (heute|draußen)`,
  alsoNames: "katholisch*|evangelisch*|jüdisch*|christlich*",
  sexes: { female: "w|weiblich|frau(en)?", male: "männlich|mann|männer|herr" },
  races: { colours: "schwarz|weiß", peoples: "asiatisch|arabisch|afrikanisch" },
  unspecified: "divers|sonstiges?|andere|unbekannt|keine( angabe)?|k a",
  things: THING,
  proxies: "plz|postleitzahl|(vor|nach|familien)name|stadt(teil)?|wohnort|land|sprache|kinder",
  identifiers: "^(kunden|bestell|rechnungs|konto|personal|telefon|ausweis)(nummer|nr)$|^kundenname$|^telefon$",
  people: `^${PERSON}$`,

  stopWords: `aber als am an auch auf aus bei beim bereits bis da das dass dem den der des die diese dieser dieses doch ein eine einem einen einer er es für hat hatte haben ich
    im in ist kein keine mit nach nicht noch nur oder ohne schon sehr sich sie sind so um und vom von war waren wegen weil wenn wie wir wird wurde zu zum zur`,
  idioms: "in ordnung|rechnung tragen|kunden(service|dienst)|guten tag|auf jeden fall|vor allem|aus diesem grund",
  glossary: {
    above: "über übersteig* überschr* mehr höher* größer*",
    account: "konto* konten",
    active: "aktiv*",
    address: "adress* anschrift",
    after: "seit danach",
    ago: "vor her",
    all: "alle sämtliche*",
    amount: "betrag* beträg* summe*",
    any: "irgendein* mindestens_ein*",
    approved: "genehmig* freigabe* freigegeben unterschrieben",
    attached: "anhang beigefügt angehängt",
    balance: "saldo guthaben kontostand",
    before: "vorher* zuvor früher* bisherig*",
    below: "unter weniger niedriger* geringer*",
    budget: "budget* etat haushalt*",
    business: "firma firmen* geschäft* unternehmen* gewerb*",
    cancelled: "storn* gekündigt kündigung",
    card: "karte*",
    carrier: "spedit* zusteller paketdienst*",
    cash: "bar bargeld barzahlung",
    category: "kategorie* klasse*",
    channel: "kanal",
    chargeback: "rückbuchung* rücklastschrift*",
    complaint: "beschwerde* reklam*",
    contract: "vertrag* verträg*",
    count: "anzahl zahl",
    country: "land länder*",
    credit: "kredit* gutschrift* bonität",
    customer: "kunde* kundin* käufer*",
    damaged: "beschädig* schaden* kaputt* zerbrochen*",
    date: "datum",
    day: "tag tage tagen",
    deadline: "frist* fällig*",
    debt: "schulden rückstand*",
    defective: "defekt* mangel* fehlerhaft*",
    delivery: "liefer* geliefert zustell* zugestellt sendung*",
    department: "abteilung*",
    different: "abweich* anders andere* unterschied*",
    digital: "digital*",
    discount: "rabatt* nachlass gutschein*",
    duplicate: "doppelt* duplikat* dublette*",
    electronics: "elektronik*",
    employee: "mitarbeiter*",
    expense: "spesen* ausgabe* auslage*",
    expired: "abgelaufen* verfallen*",
    fee: "gebühr* aufschlag",
    final: "endgültig* final*",
    first: "erste* erstmal*",
    flight: "flug* flüge",
    fraud: "betrug* betrüg* verdächtig*",
    gift: "geschenk*",
    gold: "gold*",
    goodwill: "kulanz",
    half: "hälfte halb*",
    high: "hoch hohe* groß*",
    hotel: "hotel* unterkunft",
    hour: "stunde*",
    income: "einkommen* gehalt umsatz",
    insurance: "versicher*",
    international: "international* ausland*",
    invoice: "rechnung*",
    item: "artikel* produkt* ware",
    late: "verspät* spät verzug verzöger* überfällig*",
    legal: "rechtlich* juristisch*",
    limit: "limit* grenze* höchst* schwelle*",
    lost: "verloren* verlust* verschollen",
    low: "niedrig* gering* klein*",
    loyal: "treu* stammkund* langjährig*",
    manager: "vorgesetzt* leiter* chef*",
    meal: "essen mahlzeit* bewirtung* verpflegung*",
    member: "mitglied*",
    method: "methode* zahlungsart",
    missing: "fehlt fehlen* fehlte",
    month: "monat*",
    new: "neu neue* neukund*",
    night: "nacht nächte* übernachtung*",
    old: "alt alte* alter",
    opened: "geöffnet* offen*",
    order: "bestell* auftrag* aufträg* kauf einkauf*",
    parcel: "paket*",
    payment: "zahlung* bezahl* gezahlt",
    percent: "prozent*",
    platinum: "platin*",
    price: "preis* kosten teuer",
    priority: "priorität*",
    proposed: "vorgeschlagen* vorschlag*",
    quantity: "menge* stück*",
    quarter: "viertel",
    rating: "bewertung* punktzahl",
    reason: "grund",
    receipt: "beleg* quittung* kassenbon* kassenzettel",
    refund: "erstatt* rückerstatt* rückzahlung*",
    region: "region* gebiet*",
    remaining: "rest restlich* verbleib* übrig* verfügbar*",
    return: "rückgabe* retour* rücksend* umtausch*",
    risk: "risik* riskant*",
    sale: "verkauf* ausverkauf* reduziert* schlussverkauf",
    same: "gleich* selbe* identisch* ursprünglich*",
    shipping: "versand* fracht* porto",
    silver: "silber*",
    size: "größe",
    status: "status zustand",
    stock: "lager* bestand*",
    subscription: "abo abonnement*",
    tax: "steuer* mwst",
    tier: "stufe* status",
    total: "gesamt* insgesamt",
    travel: "reise* dienstreise*",
    type: "typ art",
    urgent: "dringend* dringlich* eilig*",
    used: "gebraucht* benutzt* getragen*",
    value: "wert werte",
    vendor: "lieferant* händler* anbieter* verkäufer*",
    verified: "verifizier* geprüft* bestätigt*",
    warranty: "garantie* gewährleistung*",
    week: "woche*",
    weekend: "wochenend*",
    weight: "gewicht* schwer",
    year: "jahr*",
  },
  numbers: "zwei drei|dritte|dritten vier fünf sechs sieben acht neun zehn",
};
