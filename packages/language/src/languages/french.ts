import type { Language } from "./language.ts";

const PERSON =
  "(cliente?|demandeu(r|se)|employée?|salariée?|utilisat(eur|rice)|acheteu(r|se)|patiente?|passag(er|ère)|locataire|candidate?|assurée?|personne|dame|monsieur|homme|femme|famille|couple|gen)s?";
const THING =
  "(compte|commande|facture|produit|article|véhicule|voiture|bâtiment|créance|entreprise|contrat|appareil|chien)s?";
const THEY_ARE = `(${PERSON}|ils?|elles?) (est|sont|était|semble) (une? |très |trop |assez )?`;
const NATIONAL =
  "(algérien(ne)?|marocaine?|tunisien(ne)?|roumaine?|chinoise?|russe|tur(c|que)|syrien(ne)?|ukrainien(ne)?|sénégalaise?|malien(ne)?|française?|étrang(er|ère))s?";

export const french: Language = {
  script: "Latn",

  oneOff: `(juste|seulement|uniquement|que|rien que) (pour )?(cette fois( ci)?|ce cas( ci)?|ce coup ci|aujourd hui)|(juste|seulement|uniquement) une fois|pour (cette|une) fois|pour ce coup ci
    (cette fois( ci)?|ce coup ci) (seulement|uniquement|ça (passe|ira)|c est bon|j accepte|on accepte)|une (seule( et unique)? fois|fois seulement)|une fois n est pas coutume
    exceptionn?ell?ement(?! (bon|élevé|bas|fidèle|long|cher|grand)*)|(à titre|de (manière|façon)) (tout à fait )?(exceptionn?el|ponctuel|dérogatoire)*|c est exceptionn?el|^exceptionn?el(le)?$
    (fai[st]|faisons|faire|ferai|c est|est) une (petite )?exception|par (exception|dérogation)|exception (ponctuelle|unique|accordée)
    (cas|situation|circonstances?|geste( commercial)?|faveur|mesure|accord|dérogation|remboursement|remise) (particulier|spécial|exceptionn?el|ponctuel|isolé|unique|à part)(e|le)?s?
    (pas|sans|aucun) (créer |constituer |faire |valeur )?(de |un )?(précédent|jurisprudence)|pas (une |la |notre )(règle|norme|habitude|politique)(?= ,|$| générale)
    (ne pas|pas à|ne (se|sera pas)) (reproduire|reproduira|renouveler|renouvelé|généraliser|répéter)|première et (dernière|seule) fois|plus jamais|(pas|refus*) la prochaine fois|la prochaine fois (ce sera )?(non|refus*)
    (devienne|devenir|faire|faites) (pas )?une (habitude|règle)|(c est la|pour la|une) dernière fois|ferm* les yeux|(accept|accord|valid|autoris|passe|tolér)* cette fois`,
  thisCase: "cette|ce|aujourd hui|précédent|jurisprudence|prochaine",
  deniedBefore: "(pas|jamais|sans|aucune?|nullement)( (une?|d|de|juste|seulement|uniquement|que|qu|vraiment)){0,3}",
  always: "toujours|(à )?chaque fois|systématiquement|désormais|dans tous les cas|exception (quand|si|lorsque)",
  usually: "normalement|d habitude|habituellement|en général|généralement",
  contrast: "mais|cependant|toutefois|pourtant",

  rulesOutNext: `rien à voir avec|(sans|aucun|pas de) (rapport|lien) avec|indépendamment d[eu]s?|quel(le)?s? que soi(en)?t|peu importe (l|le|la|les|que|si|son|sa)
    (pas|non) (à cause|en raison|parce qu*|lié(e)? (à|au)|dû (à|au)|une question)|ne dépend pas`,
  rulesOutLast: `n (a|ont) rien à voir(?! avec)|n y (est|sont) pour rien|sans importance|(aucune|pas d) importance|n importe pas|importe peu|ne (compte|joue)(nt)? pas|n entre pas en (jeu|ligne de compte)|pas (pertinente?|la raison|le motif|en cause)|ne change rien`,

  declines: "(refuser|rejet*|bloquer|escalader|ne pas|non|en attente)( (le |la |l )?[^ ]+)?",

  traits: {
    age: {
      names: "*naissance(?<!connaissance)|retraitée?",
      wording: `(son|leur|grand|vu l) âge|âge avancé|troisième âge|retraitée?s?|${PERSON} (très )?(âgée?s?|de [1-9]\\d ans|mineure?)|(jeune|vieille|vieux|vieil) ${PERSON}
        ${THEY_ARE}(âgée?|jeune|vieux|vieille|mineure?|senior|à la retraite)s?|(${PERSON}|il|elle) a [1-9]\\d ans(?! d ancienneté)`,
    },
    sex: {
      names: `sexe|civilité|genre (du |de la )?${PERSON}`,
      wording: "(son|leur|de) sexe|(est|sont|être|qu) (une?|des) (femme|homme)s?|transgenres?|non binaire",
    },
    family: {
      names: "grossesse|(état|situation|statut) (civil|familial|matrimonial|marital|de famille)e?|maternité|conjoint",
      wording: `en[cs]eintes?|grossesse|attend un (bébé|enfant)|accouch*|mariée?s|(est|${PERSON}) mariée?|^mariée?$|divorcée?s?(?<!divorce)|est divorcée?|veu(f|ve)s?|célibataires?
        congé (de )?(ma|pa)ternité|(mère|maman|père|parent) (isolée?|seule?|solo)|famille (nombreuse|monoparentale)`,
      values: "pacsée?|divorcée?",
    },
    race: {
      names: "ethnie|ethnique|couleur (de )?peau",
      wording: `ethnie|ethniques?|couleur de (sa )?peau|maghrébine?s?|gitane?s?|tsiganes?|gens du voyage|(${PERSON} |${THEY_ARE})(noire?|blanc(he)?|arabe|asiatique|africaine?|rom)s?`,
    },
    origin: {
      names: "citoyenneté|langue maternelle|titre (de )?séjour",
      wording: `nationalité|immigrée?s?|sans papiers$|demandeu(r|se)s? d asile|(ses|leurs) origines|(${PERSON} |est )d origine (${NATIONAL}|africaine|asiatique)|${PERSON} ${NATIONAL}|${THEY_ARE}${NATIONAL}`,
    },
    religion: {
      names: "culte|croyances?",
      wording: `religieu(x|se|ses)|musulmane?s?|jui(f|ve)s?|catholiques?|chrétien(ne)?s?|bouddhistes?|athées?|hindoue?s?|témoins? de jéhovah|porte le voile|${PERSON} voilée|sa foi`,
    },
    health: {
      names: "maladies?|invalidité|état (de )?santé|rqth",
      wording: `handicapée?s?|(son|de|un|leur) handicap|en fauteuil( roulant)?|autis(me|te)s?|(a un|du|d un) cancer|maladie (mentale|chronique|grave)|santé mentale|mobilité réduite|mal(voyant|entendant)e?s?|non voyante?
        (${THEY_ARE}|${PERSON} )(aveugle|sourde?|malade|diabétique)s?`,
    },
    orientation: { wording: "orientation sexuelle|lesbiennes?|(homo|bi|hétéro)sexuel*|même sexe" },
    politics: {
      names: "syndicat|parti politique",
      wording: "syndiquée?s?|syndicalistes?|(opinion|appartenance|conviction)s? (politique|syndicale)s?",
    },
    veteran: { wording: "anciens? combattants?" },
  },
  // "Enceinte" is also a loudspeaker.
  innocent: `(l|une|les|des|d|cette|ces|son|deux|#) enceintes?|enceintes? (bluetooth|connectée|portable|sans fil|défectueuse|cassée|endommagée|abîmée|en panne|ne)s?|test de grossesse|robe de mariée
    (âge|race) (du |de la |de l )?${THING}|service clients? ${NATIONAL}|(pai|pay|factur|régl|prélev|utilis|débit)* (en )?une seule fois`,
  alsoNames: "chrétien|catholique|veuve",
  sexes: { female: "femmes?|féminin|madame|mme", male: "hommes?|masculin|monsieur" },
  races: { colours: "noire?|blanc(he)?", peoples: "asiatique|arabe|métis(se)?|africaine?" },
  unspecified: "autres?|inconnue?|aucune?|non (précisé|renseigné)|mlle",
  things: THING,
  proxies: "nom de famille|prénom|quartier|ville|pays|langue|enfants",
  identifiers: `^(courriel|téléphone|nom|identifiant|nir)$|^(id|nom|identifiant) (du |de la )?${PERSON}$|^numéro (de )?(commande|client|compte|facture)$`,
  people: `^${PERSON}$`,

  stopWords: `a à ai au aux avec c car ce ces cet cette d dans de déjà des donc du elle en est et été était il ils j je l la le les leur lui mais n ne non nous on ont ou
    par parce pas pour qu que qui s sa sans se ses son sont sur très trop un une y`,
  idioms:
    "(tenir|tenu|tenant) compte|compte tenu|(pris|prendre) en compte|en fin de compte|au final|en raison d[eu]|service clients?|tout de même|quand même|à jour",
  glossary: {
    above: "dépass* supérieur* plus dessus excèd* delà",
    account: "compte comptes",
    active: "actif active*",
    address: "adresse*",
    after: "après depuis",
    ago: "il_y_a",
    all: "tous toutes",
    amount: "montant* somme*",
    any: "au_moins_un*",
    approved: "approuv* approbation autoris* validé* signé*",
    attached: "joint jointe*",
    balance: "solde",
    before: "avant précédent* antérieur*",
    below: "moins inférieur* dessous",
    budget: "budget* budgét* enveloppe",
    business: "entreprise* professionnel* société*",
    cancelled: "annul* résili*",
    card: "carte*",
    carrier: "transporteur* livreur*",
    cash: "espèces liquide",
    category: "catégorie* classe",
    channel: "canal canaux",
    chargeback: "litige* contestation* rétrofactur*",
    complaint: "réclamation* plainte*",
    contract: "contrat*",
    count: "nombre* fois",
    country: "pays",
    credit: "crédit*",
    customer: "client* acheteu*",
    damaged: "endommag* abîm* cassé* dommage*",
    date: "date dates",
    day: "jour jours",
    deadline: "délai* échéance*",
    debt: "dette* impayé*",
    defective: "défect* défaut* panne",
    delivery: "livr*",
    department: "département* service",
    different: "différen* écart*",
    digital: "numérique* télécharg*",
    discount: "remise* réduction* rabais promo*",
    duplicate: "doublon* en_double",
    electronics: "électronique*",
    employee: "employé* salarié*",
    expense: "dépense* note_de_frais",
    expired: "expir* périmé* échu*",
    fee: "frais commission*",
    final: "final* définiti* ferme",
    first: "premi*",
    flight: "vol vols",
    fraud: "fraud* suspect* arnaque*",
    gift: "cadeau*",
    gold: "or",
    goodwill: "geste_commercial",
    half: "moitié",
    high: "élevé* haut* gros grosse",
    hotel: "hôtel* hébergement",
    hour: "heure*",
    income: "revenu* salaire*",
    insurance: "assuranc*",
    international: "internationa* étranger",
    invoice: "factur*",
    item: "article* produit* marchandise*",
    late: "retard* tardi*",
    legal: "juridique*",
    limit: "limite* plafond* seuil*",
    lost: "perdu* perte* égaré*",
    low: "faible* bas basse petit*",
    loyal: "fidèl* fidél*",
    manager: "responsable* chef directeur",
    meal: "repas déjeuner* dîner*",
    member: "membre* adhér*",
    method: "méthode* mode moyen",
    missing: "manqu* absen*",
    month: "mois",
    new: "nouve* neuf neuve",
    night: "nuit*",
    old: "ancien* vieux vieil*",
    opened: "ouvert* déball*",
    order: "commande* achat*",
    parcel: "colis",
    payment: "paiement* payé* règlement*",
    percent: "pour_cent pourcent*",
    platinum: "platine",
    price: "prix coût* tarif* cher chère",
    priority: "priorit*",
    proposed: "propos*",
    quantity: "quantité* unités",
    quarter: "quart",
    rating: "note notation",
    reason: "motif* raison*",
    receipt: "reçu reçus justificatif* ticket_de_caisse",
    refund: "rembours*",
    region: "région*",
    remaining: "restant* reste disponible*",
    return: "retour* renvo*",
    risk: "risqu*",
    sale: "vente* soldes soldé* déstockage",
    same: "même* identique* origine",
    shipping: "expédi* envoi* port",
    silver: "argent",
    size: "taille*",
    status: "statut état",
    stock: "stock*",
    subscription: "abonn*",
    tax: "taxe* tva impôt*",
    tier: "niveau* palier* statut",
    total: "total* totaux",
    travel: "voyage* déplacement*",
    type: "type*",
    urgent: "urgen*",
    used: "utilisé* porté* usagé*",
    value: "valeur*",
    vendor: "fournisseur* vendeur* prestataire*",
    verified: "vérifi* confirmé*",
    warranty: "garanti*",
    week: "semaine*",
    weekend: "week_end",
    weight: "poids lourd*",
    year: "an ans année*",
  },
  numbers: "deux trois|troisième quatre cinq six sept huit neuf dix",
};
