import type { Language } from "./language.ts";

const PERSON =
  "(client[ea]|solicitante|emplead[oa]|usuari[oa]|soci[oa]|comprador(a|e)?|pacient[ea]|pasajer[oa]|inquilin[oa]|titular|candidat[oa]|persona|señor(a|e)?|hombre|mujer(e)?|chic[oa]|familia|pareja|gente)s?";
const THING =
  "(cuenta|pedido|factura|producto|artículo|vehículo|coche|edificio|deuda|empresa|contrato|equipo|perro|mascota)s?";
const THEY_ARE = `((${PERSON}|él|ella|ell[oa]s) (es|son|era|está|parece)|por ser|porque (es|son)|^es) (una? |muy |bastante |ya )?`;
const NATIONAL =
  "(marroquí|ruman[oa]|chin[oa]|rus[oa]|venezolan[oa]|colombian[oa]|mexican[oa]|ecuatorian[oa]|bolivian[oa]|peruan[oa]|cuban[oa]|siri[oa]|ucranian[oa]|turc[oa]|nigerian[oa]|pa(k|qu)istaní|español(a)?|extranjer[oa])(s|es)?";

export const spanish: Language = {
  script: "Latn",

  oneOff: `(solo|solamente|únicamente|nada más|nomás) (por |x |para |en )?(esta (única )?(vez|ocasión)|este (caso|pedido)|hoy|una (única |sola )?vez)
    (por|x) esta (única |sola )?(vez|ocasión)|(esta vez|esta ocasión|una vez) (solamente|únicamente|nada más|nomás|y (ya|no más|nada más)|solo$)|por (una |única |una única |una sola )vez
    (como|por|de|a modo de|es una|hago una|hacemos una|haré una|haremos una|hice una|hicimos una|hacer una|hace una|hizo una|haciendo una|hecho una|hago la|hacemos la) excepción|^excepción$|excepción (puntual|única|especial|concedida)|única excepción
    excepcionalmente(?! (buen|mal|alt|baj|fiel|leal|grande|car|larg)*)|(de (forma|manera|modo)|con carácter|a título|como algo|es algo) (excepcional|puntual|extraordinari[oa])
    (caso|situación|circunstancias?|favor|gesto|medida|cortesía|autorización|aprobación|reembolso) (especial|excepcional|puntual|aislad[oa]|únic[oa])(es|s)?
    (no|sin) … (precedentes?)|no (es|será|sea) (la |una |lo |nuestra )?(norma|regla|política|habitual|costumbre)(?= ,|$| general)
    (no|que no) (se )?(repita|repite(?= ,|$)|repetirá|repetir|volverá a (pasar|ocurrir|hacer|repetir)*|vuelva a (pasar|ocurrir|repetir)*)|primera y (última|única) vez|nunca más
    esta vez (sí|pasa|vale|(se )?(lo|la|le) (dejo|dejamos|paso|pasamos|acepto|apruebo))|la próxima( vez)? (no|se (rechaza|deniega)*)|como (un )?favor
    no (se )?(vuelva|convierta|haga|tome|tomar|sirva)( en| como| de)?( una| la)? (costumbre|norma|regla|hábito|habitual)|(por|es la|una) última vez|vista gorda|(acept|aprob|aprueb|autoriz|permit|perdon|conced|cortesía)* esta vez`,
  thisCase: "esta|este|hoy|precedentes?|próxima",
  deniedBefore:
    "(no|ni|nunca|sin|tampoco)( (es|fue|era|será|se|trata|de|una?|solo|solamente|algo|hay|hacer|hacemos|hago|lo)){0,5}",
  always: "siempre|cada vez|en todos los casos|a partir de ahora|excepción (cuando|si)",
  usually: "normalmente|habitualmente|solemos|por lo general|generalmente",
  contrast: "pero|sin embargo|aunque|sino",

  rulesOutNext: `(nada|no tiene|no tuvo) que ver con|independientemente d(e|el)|sin importar|al margen d(e|el)|no (es |fue )?(por|porque|debido al?|cuestión de|a causa del?)(?! favor)
    no (depende|se debe|se trata) (de|del|al?)|sin relación con|no (tiene|guarda) relación con|(no importa|da igual|no influye) (el|la|los|las|que|si|su)`,
  rulesOutLast: `irrelevantes?|no (es|son) relevantes?|(no (importan?|influyen?|cuentan?)|dan? igual)(?! (el|la|los|las|que|si|su|con) )|no tienen? (nada )?que ver(?! con)|no es (el motivo|la razón)|es lo de menos`,

  declines: "(rechaz*|deneg*|deniega|retener|retenid[oa]|bloquear|escalar|derivar|revisión manual)( (el |la )?[^ ]+)?",

  traits: {
    age: {
      names: "edad(es)?|*nacimiento|fecha nac|jubilad[oa]|(rango|grupo) etario",
      wording: `ancian[oa]s?|jubilad[oa]s?|pensionistas?|pensionad[oa]s?|adolescentes?|tercera edad|(su|de|la|avanzada) edad|edad avanzada|abuelit[oa]s?|viejit[oa]s?
        (${PERSON}|adult[oa]s?) (muy )?(mayor(es)?(?! (que|a|al) )|joven|jóvenes|de [1-9]\\d años(?! de antig))|${THEY_ARE}(mayor(?! (que|a|al|de lo) )|joven|viej[oa]|menor$)|(${PERSON}|ella|^) ?tiene [1-9]\\d años(?! (de antig|como|con))`,
    },
    sex: {
      names: "sexo|género(?! (musical|literario))|es (mujer|hombre)",
      wording:
        "(su|por|de) (sexo|género)|(es|son|ser|siendo) (una? )?(mujer(es)?|hombres?|varón|trans)|a las mujeres|transgénero|transexual(es)?|no binari[oa]",
    },
    family: {
      names: "embaraz*|estado civil|gestante|maternidad|tiene hijos|cónyuge",
      wording: `embara[zs]ad[oa]s?|embara[zs]o|encinta|gestantes?|(espera|esperando) un (bebé|hijo)|(dar|dio|dado) a luz|estado civil|casad[oa]s?|divorciad[oa]s?|viud[oa]s?|solter[oa]s?
        (baja|permiso|licencia) (de |por )?(ma|pa)terni(dad)?|baja maternal|familia (numerosa|monoparental)|(es|ser) (madre|padre|mamá)`,
    },
    race: {
      names: "raza|etnia|étnic[oa]|color (de )?piel",
      wording: `(su|de|por) raza|etnia|étnic[oa]s?|color de (su )?piel|gitan[oa]s?|indígenas?|afrodescendientes?|${PERSON} (negr[oa]|blanc[oa]|árabe|asiátic[oa]|de color$)s?|${THEY_ARE}(negr[oa]|blanc[oa]|árabe|asiátic[oa]|mor[oa]|african[oa])s?`,
      values: "mestiz[oa]|mulat[oa]",
    },
    origin: {
      names: "nacionalidad|ciudadanía|(estatus|situación) migratori[oa]|lengua materna|^(es )?extranjer[oa]$",
      wording: `nacionalidad|ciudadanía|(in)?migrantes?|refugiad[oa]s?|sin papeles$|${PERSON} ${NATIONAL}|${THEY_ARE}${NATIONAL}`,
    },
    religion: {
      names: "religión|credo|confesión|creencias?",
      wording: `religios[oa]s?|musulm[aá]n(a|es|as)?|islámic[oa]s?|católic[oa]s?|judí[oa]s?|evangélic[oa]s?|protestantes?|budistas?|hindúes|ate[oa]s?|testigos? de jehová|hiyab|su fe
        (es|son|ser|${PERSON}) (una? )?cristian[oa]s?|cristian[oa]s|cristianismo`,
      values: "cristian[oa]|judaísmo|budismo|catolicismo|ortodox[oa]",
    },
    health: {
      names: "discapaci*|minusval*|invalidez|enfermedad(es)?|estado (de )?salud",
      wording: `discapaci*|minusv[aá]l*|(en|usa) (una )?silla de ruedas|autis(mo|ta)|vih|(tiene|con|padece|sufre)( de)? (cáncer|demencia|diabetes|alzheimer|depresión)|enfermedad (mental|crónica|grave|terminal)|salud mental|movilidad reducida|invidentes?
        (${THEY_ARE}|${PERSON} )(cieg[oa]|sord[oa]|enferm[oa])s?`,
    },
    orientation: { wording: "orientación sexual|lesbianas?|(homo|bi|hetero)sexuales|gais|mismo sexo" },
    politics: {
      names: "sindicato|sindical|(afiliación|ideología|partido) polític[oa]",
      wording:
        "sindicalistas?|(afiliad[oa]|miembro) (al?|del?) (un )?sindicato|(ideas|opiniones|ideología|afiliación) políticas?",
    },
    veteran: { wording: "veteran[oa]s? de guerra|excombatientes?" },
  },
  innocent: `(edad|raza) (de |del |de la )?${THING}|${THING} (de )?(edad|raza)|(test|prueba)s? de embarazo|judías? (verdes?|blancas?)|(atención|servicio) al cliente ${NATIONAL}|(pago|cargo|cobro|cuota) (por|de) (una |única |una sola )vez|(entrega|entregado|llegó|paga|pagó|pago) de (forma|manera) puntual`,
  alsoNames: "cristian[oa]|católic[oa]|casad[oa]|solter[oa]|viuda",
  sexes: { female: "m|mujer(es)?|femenin[oa]|hembra|sra|señora", male: "h|hombres?|masculin[oa]|varón|sr|señor" },
  races: { colours: "negr[oa]|blanc[oa]", peoples: "asiátic[oa]|indígena|mestiz[oa]|hispan[oa]|afro*" },
  unspecified: "otr[oa]s?|desconocid[oa]|ningun[oa]|no binari[oa]|srta",
  things: THING,
  proxies: "código postal|apellidos?|barrio|ciudad|país|idioma|hijos",
  identifiers: `^(dni|nif|nie|curp|correo( electrónico)?|teléfono|nombre completo)$|^(id|nombre) (de |del )?${PERSON}$|^(id|número|num) (de )?(pedido|cliente|cuenta|factura)$`,
  people: `^${PERSON}$`,

  stopWords: `a al algo aquí así aunque como con cuando de del desde donde el él ella ellos en entre era es esa ese eso esta está están este esto
    fue ha han hay la las le les lo los me mi muy ni no nos o para pero por porque que se según ser si sí sin sobre son su sus también tiene tienen un una uno y ya`,
  idioms:
    "(tener|tiene|teniendo|tenido) en cuenta|(darse|dio|di|dimos) cuenta|en orden|sin embargo|al final|por favor|(atención|servicio) al cliente|buenos días|hoy en día",
  glossary: {
    above: "super* exced* mayor más encima sobrepas* rebas*",
    account: "cuenta*",
    active: "activ*",
    address: "dirección domicilio",
    after: "después tras",
    ago: "hace",
    all: "todo todos todas",
    amount: "importe* monto* cantidad* cuantía suma",
    any: "algún alguno alguna cualquier*",
    approved: "aprob* autoriz* firmad*",
    attached: "adjunt*",
    balance: "saldo*",
    before: "antes previ* anterior*",
    below: "menos menor inferior* debajo",
    budget: "presupuest*",
    business: "empresa* negocio* corporativ*",
    cancelled: "cancel* anulad*",
    card: "tarjeta*",
    carrier: "transportista* mensajer*",
    cash: "efectivo",
    category: "categoría* clase",
    channel: "canal*",
    chargeback: "contracargo* disputa*",
    complaint: "queja* reclam*",
    contract: "contrato*",
    count: "número* veces",
    country: "país*",
    credit: "crédit*",
    customer: "client* comprador*",
    damaged: "dañ* roto rota rotos rotas estropead* golpead*",
    date: "fecha*",
    day: "día días",
    deadline: "plazo* vencimiento",
    debt: "deuda* impago* moros*",
    defective: "defect* averi* falla*",
    delivery: "entreg* envío* reparto",
    department: "departamento*",
    different: "diferen* distint* no_coincide*",
    digital: "digital* descarga*",
    discount: "descuento* cupón promoci*",
    duplicate: "duplic* repetid*",
    electronics: "electrónic*",
    employee: "emplead*",
    expense: "gasto*",
    expired: "caduc* vencid* expir*",
    fee: "comisión comisiones tarifa* cargo* recargo*",
    final: "final* definitiv*",
    first: "primer*",
    flight: "vuelo*",
    fraud: "fraud* sospech* estafa*",
    gift: "regalo*",
    gold: "oro dorad*",
    goodwill: "cortesía",
    half: "mitad",
    high: "alto alta altos altas elevad* grande*",
    hotel: "hotel* alojamiento",
    hour: "hora horas",
    income: "ingreso* sueldo* salario*",
    insurance: "seguro asegurad*",
    international: "internacional* extranjero",
    invoice: "factura*",
    item: "artículo* producto* mercancía*",
    late: "retras* tarde tardí* demor* atras*",
    legal: "legal* jurídic*",
    limit: "límite* tope umbral máxim*",
    lost: "perdid* perdió extravi*",
    low: "bajo baja bajos bajas pequeñ*",
    loyal: "fiel* leal* fidel* habitual*",
    manager: "gerente* jefe jefa responsable",
    meal: "comida* cena* almuerzo*",
    member: "socio* socia miembro* membresía",
    method: "método* forma medio",
    missing: "falta*",
    month: "mes meses",
    new: "nuev*",
    night: "noche*",
    old: "antig* viej*",
    opened: "abiert* desprecintad*",
    order: "pedido* orden compra*",
    parcel: "paquete*",
    payment: "pago* pagad* pagó",
    percent: "por_ciento porcentaje",
    platinum: "platino",
    price: "precio* coste* costo* caro cara",
    priority: "priori*",
    proposed: "propuest*",
    quantity: "cantidad* unidades",
    quarter: "cuarta_parte",
    rating: "puntuación calificación valoración",
    reason: "motivo* razón",
    receipt: "recibo* comprobante* justificante* tique*",
    refund: "reembols* reintegr* devoluci*",
    region: "región zona*",
    remaining: "restante* queda* disponible* remanente",
    return: "devoluci* devuel* devolv*",
    risk: "riesgo*",
    sale: "venta* rebaja* liquidación oferta*",
    same: "mism* igual* coincid* original*",
    shipping: "envío* flete* portes",
    silver: "plata",
    size: "talla* tamaño*",
    status: "estado",
    stock: "existencias inventario",
    subscription: "suscrip*",
    tax: "impuesto* iva",
    tier: "nivel* categoría* rango",
    total: "total*",
    travel: "viaj*",
    type: "tipo*",
    urgent: "urgen*",
    used: "usad*",
    value: "valor",
    vendor: "proveedor* vendedor*",
    verified: "verific* comprobad* confirmad*",
    warranty: "garantía*",
    week: "semana*",
    weekend: "fin_de_semana",
    weight: "peso pesad*",
    year: "año años",
  },
  numbers: "dos tres|tercer|tercera cuatro cinco seis siete ocho nueve diez",
};
