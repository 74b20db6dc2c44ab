import type { Language } from "./language.ts";

const PERSON =
  "(client[ei]|richiedent[ei]|dipendent[ei]|utent[ei]|acquirent[ei]|pazient[ei]|passegger[oaie]|inquilin[oaie]|candidat[oaie]|person[ae]|signor[aei]?|uomo|donn[ae]|ragazz[oaie]|famiglia|coppia)";
const THING =
  "(account|conto|ordine|fattura|prodotto|articolo|veicolo|auto|edificio|debito|azienda|contratto|dispositivo|cane)";
const THEY_ARE = `((${PERSON}|lui|lei) (è|sono|era|sembra)|perché( è)?|in quanto|essendo|^è) (una? |molto |troppo )?`;
const NATIONAL =
  "(marocchin[oaie]|r[ou]men[oaie]|albanes[ei]|cines[ei]|russ[oaie]|ucrain[oaie]|nigerian[oaie]|tunisin[oaie]|egizian[oaie]|sirian[oaie]|stranier[oaie])";

export const italian: Language = {
  script: "Latn",

  oneOff: `(solo|soltanto|solamente|unicamente|giusto) (per |x |in )?(questa (volta|occasione)|stavolta|questo (caso|ordine)|oggi)|(solo|soltanto) (per )una volta|^solo una volta$|(per|x) (questa( sola| unica)? volta|stavolta|una volta)
    (questa volta|stavolta) (soltanto|solamente|solo$|e basta|passi|passa|va bene)|una tantum|^una sola volta$|una volta (sola|soltanto|tanto)
    eccezionalmente(?! (buon|alt|bass|fedel|grand|lung|car)*)|in via (del tutto )?(eccezionale|straordinaria)|a titolo (eccezionale|di eccezione|di favore)|in deroga
    (fa(cc|r|t)*|è|come|per) (un )?eccezione|^eccezione$|eccezione (unica|concessa|isolata)|unica eccezione|strappo alla regola|chiud* un occhio
    (cas[oi]|situazione|circostanz[ae]|favore|gesto|rimborso|concessione|deroga) (particolar[ei]|special[ei]|eccezional[ei]|isolat[oa]|unic[oa]|straordinari[oa]|a sé)
    (non|senza) (deve |vuole )?(fa|fare|crea|creare|costitui*|è|sia|diventi|vale come) (un |alcun )?precedent[ei]|non (è|sarà|diventi|deve diventare) (la |una |un )?(regola|norma|prassi|abitudine)(?= ,|$| generale)
    non (si )?(ripeterà|ripeta|ripetere|ripetibile)|da non ripetere|prima e(d)? (ultima|unica) volta|mai più|la prossima( volta)? (no|non|rifiut*)
    (è l|per l|un) ultima volta|(accett|approv|autorizz|conced|concess|passi|ok)* (questa volta|stavolta)`,
  thisCase: "quest[oa]|stavolta|oggi|precedent[ei]|prossima",
  deniedBefore: "(non|nessuna?|mai|senza|niente)( (è|era|sarà|si|tratta|di|una?|solo|soltanto|più|certo)){0,5}",
  always: "sempre|ogni volta|d ora in poi|in tutti i casi|eccezione (quando|se)",
  usually: "di solito|normalmente|solitamente|di norma|in genere",
  contrast: "(?<!(nie|avec|de|a) )ma|però|tuttavia|bensì",

  rulesOutNext: `(niente|nulla) a che (fare|vedere) con|non c entra (niente |nulla )?(con|col|il|la|l|lo)|a prescindere da*|indipendentemente da*|non (è )?(per|perché|a causa|dovuto)(?! favore)|non dipende da*|non (importa|conta) (il|la|l|se|che)`,
  rulesOutLast:
    "non c entra(no)?(?! (niente |nulla )?(con|col|il|la|l|lo) )|irrilevant[ei]|ininfluent[ei]|non (importa|conta|incide|rileva)(?! (il|la|l|se|che) )|non è (il motivo|la ragione|rilevante)",

  declines: "(rifiut*|respin*|negare|negat[oa]|bloccare|revisione manuale)( (il |la |l )?[^ ]+)?",

  traits: {
    age: {
      // Without its accent, "età" is a time of arrival. `normalize` keeps the two apart.
      names: `età|eta (del |della )?${PERSON}|${PERSON} eta|(fascia|classe) (di |d )?eta|eta anagrafica|*nascita`,
      wording: `anzian[oaie]|pensionat[oaie]|minorenn[ei]|(sua|loro|terza) (età|eta)|(l|di|d) età|(età|eta) avanzata|ultra(sett|ott|nov)*|${PERSON} (molto )?(giovan[ei]|di [1-9]\\d anni)
        ${THEY_ARE}(giovane|in pensione)|(${PERSON}|lui|lei|^) ?ha [1-9]\\d anni(?! di)`,
    },
    sex: {
      names: "sesso|genere(?! (musicale|letterario|merceologico|prodotto))",
      wording: "(suo|di|del) sesso|(è|essere|perché|quanto|essendo) (una? )?(donna|uomo)|transessual[ei]",
    },
    family: {
      names: "gravidanza|stato civile|maternità|coniuge|ha figli",
      wording:
        "in ?cint[ae]|gravidanza|dolce attesa|aspetta un (bambino|figlio|bimbo)|partorit*|stato civile|sposat[oaie]|coniugat[oaie]|divorziat[oaie]|vedov[oaie]|celibe|nubile|in maternità|congedo (di )?(maternità|paternità|parentale)|(madre|mamma|padre) single|ragazza madre|neomamma",
    },
    race: {
      names: "razza|colore (della )?pelle",
      wording: `(sua|di|la) razza|colore della pelle|zingar[oaie]|(${PERSON} |${THEY_ARE})(di colore$|arab[oaie]|asiatic[oaie]|african[oaie]|rom)|(${PERSON}|lui|lei) (è )?ner[oa]`,
    },
    origin: {
      names: "nazionalità|cittadinanza|madrelingua|permesso (di )?soggiorno",
      wording: `nazionalità|cittadinanza|immigrat[oaie]|extracomunitari[oae]?|rifugiat[oaie]|profug[oa]|${PERSON} ${NATIONAL}|${THEY_ARE}${NATIONAL}`,
    },
    religion: {
      names: "confessione|^fede$",
      wording:
        "religion[ei]|religios[ie]|muss?ulman[oaie]|cattolic(o|a|i|he)|ebre[oaie]|ebraic[oa]|buddist[ai]|testimon[ei] di geova|(è|essere|perché|quanto) cristian[oa]|cristiani|sua fede|porta il velo",
    },
    health: {
      names: "disabil(e|ità)|invalidità|malatti[ae]|stato (di )?salute",
      wording: `disabil[ei]|disabilità|invalidità civile|(in|sulla) (sedia a rotelle|carrozzina)|portat(ore|rice) di handicap|autistic[oa]|(ha (il|un)|malat[oa] di) (cancro|tumore)|malattia (mentale|cronica|grave)|non (vedente|udente)|ipovedente|legge 104
        (${PERSON} (è )?|(lui|lei) è )(ciec[oa]|sord[oa]|malat[oa]|invalid[oa])`,
    },
    orientation: { wording: "orientamento sessuale|lesbic(a|he)|(omo|bi|etero)sessual[ei]|stesso sesso" },
    politics: {
      names: "sindaca(to|le)|partito politico",
      wording: "sindacalist[aie]|iscritt[oa] al (sindacato|partito)|(idee|opinioni) politiche",
    },
  },
  innocent: `(l )?(età|eta|razza) (del |della |dell )?${THING}|${THING} età|test di gravidanza|(pagamento|costo|addebito|contributo|canone|commissione) una tantum|servizio clienti ${NATIONAL}`,
  alsoNames: "cattolic[oa]|vedova",
  sexes: { female: "donn[ae]|femmin(a|e|ile)|signora|sig ra", male: "uomo|uomini|maschi(o|le)?|signore?|sig" },
  races: { colours: "ner[oa]|bianc[oa]", peoples: "arab[oa]|african[oa]|ispanic[oa]" },
  unspecified: "altr[oa]|sconosciuto|nessun[oa]|non specificato",
  things: THING,
  proxies: "cognome|quartiere|città|paese|lingua|figli",
  identifiers: `^(codice fiscale|telefono)$|^(id|nome|codice) ${PERSON}$|^numero (d |di )?(ordine|fattura|conto)$`,
  people: `^${PERSON}$`,

  stopWords: `a ad agli ai al all alla alle anche c che ci come con da dal dalla degli dei del dell della delle di e è ed era già gli ha hanno ho i il in l la le lo ma molto nel nell nella
    non o per perché questa questo se senza si sono stata stato su sua sul sulla suo troppo un una uno`,
  idioms:
    "(tenere|tenuto|tenendo) conto|per conto di|in ordine|alla fine|per favore|servizio clienti|buon giorno|in ogni caso",
  glossary: {
    above: "super* oltre sopra più maggior* ecced* sfor*",
    account: "conto conti",
    active: "attiv*",
    address: "indirizz*",
    after: "dopo",
    ago: "fa",
    all: "tutti tutte",
    amount: "import* somma somme ammontare cifra",
    any: "qualsiasi almeno_un*",
    approved: "approv* autorizz* firmat*",
    attached: "allegat*",
    balance: "saldo",
    before: "prima_di precedent*",
    below: "sotto meno inferior* minor*",
    budget: "budget bilancio",
    business: "aziend* impresa",
    cancelled: "annull* cancellat* disdett*",
    card: "carta carte",
    carrier: "corrier* vettore",
    cash: "contant*",
    category: "categori* classe",
    channel: "canal*",
    chargeback: "contestazion* storno",
    complaint: "reclam* lamentel*",
    contract: "contratt*",
    count: "numero volte",
    country: "paese paesi nazione",
    credit: "credit*",
    customer: "client* acquirent*",
    damaged: "danneggiat* dann* rott*",
    date: "data",
    day: "giorno giorni gg",
    deadline: "scadenz* termine termini",
    debt: "debit* insolut*",
    defective: "difett* guast*",
    delivery: "consegn*",
    department: "repart* dipartiment*",
    different: "divers* differen*",
    digital: "digital*",
    discount: "scont* buono promozion*",
    duplicate: "duplicat* doppi*",
    electronics: "elettronic*",
    employee: "dipendent*",
    expense: "spesa spese",
    expired: "scadut*",
    fee: "commission* tariff* penale",
    final: "final* definitiv*",
    first: "prim*",
    flight: "volo voli",
    fraud: "frod* truff* sospett* fraudolent*",
    gift: "regal* omaggio",
    gold: "oro",
    half: "metà",
    high: "alto alta alti alte elevat* grand*",
    hotel: "alberg* alloggio",
    hour: "ora ore",
    income: "reddit* stipendi*",
    insurance: "assicura*",
    international: "internazional* estero",
    invoice: "fattur*",
    item: "articol* prodott* merce",
    late: "ritard* tardi*",
    legal: "legal*",
    limit: "limit* soglia tetto massim*",
    lost: "perso persa persi smarrit* perdut*",
    low: "bass* piccol*",
    loyal: "fedel* fidelizz* abitual*",
    manager: "responsabil* capo",
    meal: "pasto pasti pranz* cena",
    member: "socio soci membr* iscritt*",
    method: "metod* modalità",
    missing: "manca*",
    month: "mese mesi",
    new: "nuov*",
    night: "notte notti",
    old: "vecchi* anzianità",
    opened: "apert*",
    order: "ordin* acquist*",
    parcel: "pacco pacchi",
    payment: "pagament* pagat*",
    percent: "per_cento percent*",
    platinum: "platino",
    price: "prezz* cost* caro",
    priority: "priorit*",
    proposed: "propost*",
    quantity: "quantit* pezzi",
    quarter: "un_quarto",
    rating: "punteggio valutazion*",
    reason: "motiv* ragione",
    receipt: "ricevuta ricevute scontrin* giustificativ*",
    refund: "rimbors*",
    region: "region* zona",
    remaining: "rimanent* residu* restant* rimast* disponibil*",
    return: "reso resi restitu*",
    risk: "rischi*",
    sale: "vendit* saldi svendit* liquidazione",
    same: "stess* ugual* original*",
    shipping: "spedizion* spedit*",
    silver: "argento",
    size: "taglia dimension*",
    status: "stato",
    stock: "magazzino scort*",
    subscription: "abbonament*",
    tax: "tass* imposta iva",
    tier: "livell* fascia",
    total: "total* complessiv*",
    travel: "viagg* trasfert*",
    type: "tipo tipologia",
    urgent: "urgen*",
    used: "usat* indossat*",
    value: "valore",
    vendor: "fornitor* venditor*",
    verified: "verificat* confermat*",
    warranty: "garanzi*",
    week: "settiman*",
    weekend: "fine_settimana",
    weight: "peso pesant*",
    year: "anno anni",
  },
  numbers: "due tre|terzo|terza quattro cinque sei sette otto nove dieci",
};
