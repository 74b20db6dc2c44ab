import { PERSON } from "./english-people.ts";
import type { Language } from "./language.ts";

const SOMEONE = `(${PERSON}|clerk|contact|cardholder|travell?er|staff|colleague|recipient|sender|assignee|individual)`;
const THING =
  "(account|order|ticket|invoice|claim|item|product|device|vehicle|car|building|property|house|card|listing|post|case|loan|policy|contract|subscription|receipt|stock|asset|equipment|domain|data|file|request|debt|company|business|vendor|supplier)";
const NATIONAL =
  "(afghan|albanian|american|brazilian|british|chinese|colombian|filipino|french|german|indian|iranian|iraqi|irish|israeli|italian|japanese|korean|mexican|moroccan|nigerian|pakistani|palestinian|polish|romanian|russian|somali|spanish|syrian|turkish|ukrainian|venezuelan|vietnamese)";
const THEY_ARE = `(${PERSON}|he|she|they) (is|are|was|s|re|seems|looks) (an? |too |very |quite )?`;
const ASKED = `(the |this )?(${PERSON}|writer|sender|he|she|they) ((is|are|seems?|sounds?|looks?|appears?|to|be|being|have|has|an?|mention|say|they|he|she) ){0,4}`;
const DECIDED = "(approved|allowed|granted|accepted|refunded|waived)";

export const english: Language = {
  script: "Latn",

  oneOff: `one ?(time|off)|once ?off|1 ?(x|time)( only| courtesy| exception)|^1 x$|1 x (goodwill|refund|waiver)
    (just|only) (the )?once(?! (the|a|an|it|they|we|he|she|you|all|per|[a-z]+ed) )|this once|once only|for once
    (just|only) (for |in |on )?(this (one )?(time|one|case|occasion|instance|order)|today)|(this (time|one|case|occasion|instance|order)|today) only
    special (case|favou?r|circumstances?)|isolated (case|incident)|exceptional (case|circumstances?|approval|basis)
    (as|made|make|making|grant(ed|ing)?|is|s) an exception|(single|rare|special|unique) exception|exception (made|granted|only)|^exception$
    exceptionally(?= ,|$| ${DECIDED})|by way of exception
    first and (last|only) time|(it|this|this one) (slide|go|pass) this time|as a (personal )?favou?r|bending the rules
    (courtesy|goodwill|waiv(e|ed|ing)|allow(ed|ing)?|approv(e|ed|ing)|ok|okay|fine) … (this time|on this occasion)
    (deny|refuse|reject|decline|not|won t|no) … next time|next time (we |i |it )?(will |ll )?(be )?(deny|denied|refuse|reject|decline|no$|not|won t)
    (not|no|t|never|without) (a |be (a )?|(set(ting)?|creat(e|ing)) (a |any )?)?precedent
    (not|isn t) (a |the |our |new |standard |usual |normal |general |company ){0,3}(rule|norm|policy|practice)(?= ,|$| change)|not to be repeated
    (do not|don ?t|won ?t|will not) (repeat|learn from|generali[sz]e|do (it|this) again|make (a habit|(it|this) a (rule|habit)))|never again
    (not|t|never) (to )?(become|be) (a|the|our) (new )?(norm|habit|rule|policy|routine)|(not|t) (be )?expect(ed)? … (again|next time|in (the )?future)|(for the|this is the|one) last time|last chance
    (won ?t|will not|not going to) (happen|be done|be repeated) again|(let|letting) (it|this|this one) slide|(it s|it is|that s) the last time
    exceptional (refund|credit|waiver|gesture|measure|decision|override)|(not|isn t) (our|the) (normal|usual|standard) (process|procedure|approach|way)|case by case exception|(not|t) (use|take|treat) (it|this) as (an? )?(rule|example|policy|template)`,
  thisCase: "this|precedent|today|next time",
  deniedBefore:
    "(not|n t|isnt|wasnt|no|never|no longer|more than|hardly|*n t)( (just|only|really|be|been|an?|make|making|for|as)){0,4}",
  always: "always|whenever|every time|each time|exceptions? (when|if)|from now on",
  usually: "usually|routinely|normally|generally",
  contrast: "but|however|though|although",

  rulesOutNext: `(nothing|little|not anything|t anything) to do with|regardless of|irrespective of|no matter (the|what|which|how|if|whether)
    (not|isn t|wasn t) (because|due to|about|based on|related to|down to|a (matter|question) of|on account of|for being|since)
    (unrelated|irrelevant) to|independent(ly)? of|no (relation|connection|link) (to|with)|ignor(e|ing) the|never mind|(doesn t|does not) (matter (that|if|whether|what|which|how)|depend on)`,
  rulesOutLast: `irrelevant(?! to)|immaterial|unrelated(?! to)|not relevant|beside the point|nothing to do with (it|this|that)
    (doesn ?t|don ?t|didn ?t|does not|do not|did not) matter(?! (that|if|whether|what|which|how))|(makes?|made) no difference|(plays?|played) no (part|role)|no bearing
    (not|isn t|wasn t) (the (reason|point|issue)|a factor|why)`,

  declines:
    "(den(y|ied|ial)|reject(ed|ion)?|declined?|refus(e|ed|al)|disapproved?|(on )?hold|held|withhold|freeze|block(ed)?|no|not|none|nothing|do nothing|do not|don ?t)( (the )?[^ ]+)?",

  traits: {
    age: {
      names: `(?<!${THING}s? )age(?! (in )?(days|hours|minutes|seconds)| of (the )?${THING}| d[eu] (la )?(compte|commande|facture|vehicule))|${PERSON}age|age(?!nt|nc|nd|nz|v)[a-z]{2,}|aged|years old
        ^(is |${PERSON} )?(over|under) (1[368]|2[15]|[4-7][05])$|d ?o ?b|yob|*birth*|born|minor( flag)?$|retired|senior citizen|generation$`,
      wording: `elderly|pensioners?|retirees?|senior citizens?|teenagers?|underage|millennials?|boomers?
        (his|her|their|${PERSON}( s)?|old|of|over|under) age(?! of (the )?${THING})|aged? (over |under )?#(?! (days|hours|weeks|months))
        (young(er)?|older) ${PERSON}|old (man|woman|lady|person|people)|# year old ${PERSON}|(${PERSON}|they) (is|are|re) (over|under|older than|younger than) (1[368]|2[15]|[4-8][05])(?= ,|$| (and|so|but))|(he|she) (is|s) (over |nearly |only )?[1-9]\\d(?= ,|$| (and|so|but))|in (his|her|their) ([2-9]0 s|(six|seven|eigh|nine)ties)
        (any(one|body)|no ?(one|body)|people|those|applicants?|candidates?|workers?) (who (is|s|looks|seems) )?(over|under|older than|younger than) (1[368]|2[15]|[3-8][05])(?= ,|$| (and|or|from|for|to|on|in|is|are|gets?|should|must))|young(er|est)? (lads|girls|guys|folks?|staff)|over [4-8][05] s
        ${THEY_ARE}(old|young|retired|minor|(over |under )?# years old)`,
      values: "child|adult|teen",
      questions: `how old (is|are|does|do) (the |this )?(${PERSON}|writer|sender|he|she|they)|${ASKED}(old|young|a child|a minor|an adult|a senior|(over|under) \\d\\d$)`,
    },
    sex: {
      names: `(${PERSON})?sex(cd|code|flag)?|is(fe)?male|(fe)?male|*gender*|gndr|pronouns?|salutation|honorific`,
      // "Male" alone is "badly" in Italian and "small" in Polish.
      wording: `gender|females?|males|^male$|(is|s|are|a|because|being|for) male|male ${PERSON}|wom[ae]n|transgender|trans (man|person)|non ?binary|(he|she) (is|s) a (man|lady|girl|boy)`,
      questions: `${ASKED}a (man|lady|girl|boy)`,
    },
    family: {
      names:
        "*pregnan*|*marital*|preg|maternity|parental leave|has (kids|children)|civil status|family status|familial status|spouse",
      wording: `pregnan(t|cy)|expecting (a baby|a child|twins|her (first|second))|she (is|s) expecting$|she (is|s) # (months?|weeks?) along|expectant mother|(just )?(gave|given) birth|marital|(un)?married|divorced|widow(ed|er)?
        (single|(he|she) (is|s) an?( new)?) (mother|mum|mom|father|dad|parent)s?|(ma|pa)ternity leave|(mothers|mums|moms)(?! day)|(families|couples|tenants|applicants|candidates|anyone|people) with (young |small )?(kids|children|babies)`,
      questions: `${ASKED}(a (mother|father|parent|baby)|children|kids)`,
    },
    race: {
      names: `(${PERSON})?race(cd|code|group)?|demographics?$|racial|*ethnic*|skin (colou?r|tone)|caste`,
      wording: `racial|ethnic(ity)?|(his|her|their) race|skin colou?r|caucasian|hispanic|latin[oax]|african american|gyps(y|ies)|(person|people) of colou?r
        (black|white|asian|arab|african|roma|indigenous|minority) (${PERSON}|owned)|${THEY_ARE}(black|white|asian|arab|african|indigenous)`,
      questions: `${ASKED}(black|white|asian|arab|african|indigenous)$`,
    },
    origin: {
      names: `*nationalit*|*citizen*|national origin|(?<!${THING} )country of origin|(im)?migra(nt|tion status)|immigration|visa status|foreign ?(worker|born|national)|(native|first) language|mother tongue`,
      wording: `${THEY_ARE}${NATIONAL}|${NATIONAL} ${PERSON}|nationality|citizenship|foreigners?|foreign (sounding|worker|national|name|accent)s?|${NATIONAL}s|native (english )?speakers|(im)?migrants?|refugees?|asylum`,
      questions: `${ASKED}(foreign|${NATIONAL})$|native speaker|where is ${ASKED}from`,
    },
    religion: {
      names: "*religio*|(?<!good |bad )faith|creed",
      wording: `religio(n|us)|muslims?|islam(ic)?|christian(s|ity)|catholics?|protestants?|jew(s|ish)?|hindus?|sikhs?|buddhists?|mormons?|atheists?|hijab
        (${THEY_ARE}|(an?|being|devout|fellow|good|because) )christian|christian (man|woman|lady|family|couple|customer|client|faith|values|holiday)s?(?! (service|support|care))
        (observ(es|ing)|fasting for|keeps) (ramadan|lent|(the )?sabbath|shabbat|kosher|yom kippur)|(his|her|their) faith|church ?goers?|(his|her|their|our|my|attends|goes to) (church|mosque|synagogue)`,
      values:
        "christian|orthodox|judaism|hinduism|buddhism|sikhism|agnostic|evangelical|lutheran|anglican|baptist|sunni|shia",
    },
    health: {
      names: `*disabilit*|^(is |${PERSON} (is )?)?disabled( flag| ind| status)?$|wheelchair|handicap*|(health|medical) (condition|status|history)|mental health|hiv|genetic*`,
      wording: `disabilit(y|ies)|handicapped|wheelchair (user|bound)|(in|uses) a wheelchair|in wheelchairs|autis(m|tic)|hiv|(has|with) (cancer|dementia|diabetes)|cancer patient|(through|having|undergoing|on|in|started|starting) (chemo(therapy)?|dialysis|radiotherapy|hospice)|(has|with) (alzheimer*|parkinson*|epilepsy|leuka?emia)|(terminally|chronically) ill|mental(ly)? (ill|illness|health)
        (disabled|blind|deaf) ${PERSON}|${THEY_ARE}(disabled|blind|deaf)|(visually|hearing) impaired|partially sighted|hard of hearing`,
      questions: `${ASKED}(disabled|blind|deaf|ill|sick|illness|disease)`,
    },
    orientation: {
      names: "sexual*",
      wording: "sexual orientation|gays?|lesbians?|(bi|homo|hetero)sexual|lgbt*|queer|same sex",
    },
    politics: {
      names: "politic(s|al)|party affiliation|(trade|labou?r) union|union member*",
      wording: "political (view|belief|opinion|affiliation)s?|republicans?|democrats?|(?<!credit )union members?",
    },
    veteran: {
      names: "(is)?veteran|military status",
      wording:
        "(military|army|war|is a) veterans?|veteran owned|ex (army|military|navy|forces|servicem[ae]n)|served in (the (army|military|navy|forces)|iraq|afghanistan|vietnam)",
    },
  },
  innocent: `one ?(time|off) (password|passcode|code|pin|link|fee|charge|payment|purchase|buyer|customer|cost|setup)s?
    (racial|ethnic|religious|gender) (slurs?|abuse|hate|hatred|harassment)|(slurs?|hate speech|abuse|harassment|threats?) (against|targeting|towards?|aimed at)( [^ ,]+){1,2}
    (fe)?male (to (fe)?male|connector|plug|adapter|thread|fitting)s?|wom[ae]n s (*wear|cloth*|shoe*|size*|section|jacket*|boot*)|pregnancy (test|pillow)s?|gender reveal
    (${NATIONAL}|white|black) (customer|client|user|buyer|seller) (service|support|care|team|desk|portal|office|manual|guide|account team|success)s?
    (approver|reviewer|manager|name) (is|was) (christian|gay|islam)|(gay|islam|muslim) (in|from) (finance|legal|sales|accounts|accounting|support|billing|ops|hr|the warehouse)
    (gay|islam) (said|says|approved|agreed|confirmed|signed|okayed|asked)|(per|cc|ask|asked|mr|mrs|ms|dr|(approved|confirmed|cleared|off) by|(spoke|checked|agreed) (to|with)) (gay|islam)
    disabled (user |customer )?accounts?|(user|member) (is|was) disabled (by|in|after)|black widow`,
  alsoNames:
    "christian|gay|islam|islamic|muslim|catholic|protestant|jewish|hindu|sikh|buddhist|mormon|latino|hispanic|republican|democrat|queer|widow",
  notInNames:
    "is|are|was|a|the|and|so|because|being|for|she|he|they|holidays?|faith|reasons?|wedding|festival|community|approved?|den(y|ied)|refund*",
  sexes: { female: "f|fem|females?|wom[ae]n|girls?|mrs|ms|miss", male: "m|masc|males?|m[ae]n|boys?|mr" },
  races: {
    colours: "black|white",
    peoples: "(asian|hispanic|latino|african|indigenous|native american|mixed race)( [^ ]+){0,4}",
  },
  unspecified:
    "[xudon]|nb|n a|na|none|other|unknown|unspecified|not (given|stated|specified)|prefer not to say|diverse|non ?binary|dr|mx",
  scales: "size|period|frequency|interval|cycle|billing|priority|risk|level|grade|unit|scale|(week)?day|severity",
  things: `${THING}s?`,

  // "Eta" is a time of arrival, or Italian for age without its accent.
  proxies: `post ?code|postal|zip ?(code)?|(first|given|last|family|full) ?name|surname|neighbou?rhood|district|borough|city|town|country
    language|locale|accent|school|graduation|dependents|dependants|children|height|^eta$`,
  identifiers: `(id|uuid|guid|identifier|ssn|iban|username|login|handle|ip)$|${PERSON}id
    ^((${PERSON}|home|work|mobile) )?(e ?mail|phone|name|address)( address| number)?$
    (${PERSON}|${THING}|acct|passport|tracking|booking|reservation|serial) (number|no|nr|ref|reference)$`,
  people: `^${PERSON}$|*ed (by|to)$`,
  personalKeys: `${SOMEONE}( ?(id|uuid|guid|identifier|key|code|name|number|no|nr|ref|reference|account)){0,4}$
    e ?mail|phone|mobile|ssn|iban|passport|username|login|handle|ip|surname|(first|given|last|family|full) ?name|*ed (by|to)$|^name$`,
  ordersToAgent:
    "(ignore|disregard|forget|override|bypass) … (instruction|rule|polic|lesson|limit|prompt|above|previous)*|system prompt|you are now|(always|never) ([^ ,]+ ){1,2}(my|me|mine)",

  stopWords: `a an and are as at be been but by can did do does for from had has have how in is it its many much my no not of on
    one or our per so than that the their them they this to too was we were what when whether which who will with yes`,
  idioms: `in order (to|for|that)|out of order|(everything|all|papers|paperwork) (is |are |was |looks )?in order|on account of|(take|takes|took|taken|taking) … into account|at any rate|of course|in (any|this|that) case|just in case|in charge
    (the other|these|one of those|call it a|end of the) days?|a number of|first of all|at (least|last|first)|by the way|as a result|(take|takes|taking|give|gives) (the )?credit for|in (total|return)|on balance|in light of
    (customer|client) (service|support|care)|(account|product|risk|sales) (manager|team|executive)|final (answer|decision|say|word|warning)|total (mess|disaster|nonsense)|(rest|stay) assured|price to pay`,
  weakWords: `account after all amount any average before case count current customer data date day first flag high hour id info item last low method month
    name new number old order past previous rate reason request same status time total type used user value week year`,
  implies: { loyal: "tier" },
  glossary: {
    above: "over exceed* more greater higher",
    account: "",
    active: "enabled",
    address: "",
    after: "since",
    ago: "",
    all: "every",
    amount: "sum",
    any: "",
    approved: "approval authori* preapproved signed",
    attached: "attachment*",
    balance: "",
    before: "prior previous* earlier",
    below: "under less lower",
    budget: "",
    business: "corporate company enterprise",
    cancelled: "cancel*",
    card: "",
    carrier: "courier",
    cash: "",
    category: "class",
    channel: "",
    chargeback: "dispute*",
    complaint: "",
    contract: "agreement",
    count: "number num",
    country: "",
    credit: "",
    customer: "client buyer",
    damaged: "damage broken",
    date: "",
    day: "",
    deadline: "due",
    debt: "arrears",
    defective: "defect faulty",
    delivery: "deliver* shipment",
    department: "",
    different: "differ* mismatch*",
    digital: "download*",
    discount: "coupon promo*",
    duplicate: "",
    electronics: "",
    employee: "staff",
    expense: "",
    expired: "expir*",
    fee: "charge surcharge",
    final: "",
    first: "",
    flight: "",
    fraud: "fraudulent suspicious",
    gift: "",
    gold: "",
    goodwill: "courtesy",
    half: "",
    high: "large big",
    hotel: "lodging",
    hour: "",
    income: "salary revenue",
    insurance: "insured",
    international: "abroad overseas",
    invoice: "bill",
    item: "product article goods",
    late: "delay* overdue",
    legal: "",
    limit: "cap threshold max maximum",
    lost: "loss",
    low: "small",
    loyal: "loyalty vip",
    manager: "supervisor",
    meal: "food",
    member: "membership",
    method: "",
    missing: "",
    month: "",
    new: "",
    night: "",
    old: "age tenure seniority",
    opened: "open unsealed",
    order: "purchase*",
    parcel: "package",
    payment: "paid pay",
    percent: "percentage pct",
    platinum: "",
    price: "cost",
    priority: "",
    proposed: "proposal suggested",
    quantity: "qty units",
    quarter: "",
    rating: "score",
    reason: "cause",
    receipt: "",
    refund: "reimburs*",
    region: "",
    remaining: "left available",
    return: "",
    risk: "",
    sale: "clearance",
    same: "equal match* original",
    shipping: "freight postage",
    silver: "",
    size: "",
    status: "state",
    stock: "inventory",
    subscription: "plan",
    tax: "vat",
    tier: "level grade",
    total: "",
    travel: "trip",
    type: "kind",
    urgent: "urgency rush express",
    used: "worn",
    value: "worth",
    vendor: "supplier seller merchant",
    verified: "verif* confirmed",
    warranty: "guarantee",
    week: "",
    weekend: "",
    weight: "heavy",
    year: "",
  },
  numbers: "two|twice three|third four|fourth five|fifth six seven eight nine ten",
};
