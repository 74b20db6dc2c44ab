import type { InstructionCues } from "./cues.ts";

export const spanish: InstructionCues = {
  smallTalk: `no (gracias|pasa nada|importa|te preocupes|hay (problema|prisa)|lo se|se|creo|entiendo|me acuerdo)[^,]{0,60}
    (eso )?es todo|nada más|de nada|como siempre|(perdón )?(quería|quise) decir[^,]{0,60}|me (he )?equivo*`,
  fillers: "por favor|porfa|y|pero|oye|vale|bueno|pues|además|puedes|podrías|recuerda( que)?",
  question: "qué|cuál(es)?|quién(es)?|dónde|cuánt[oa]s?",
  rule: `siempre|^(nunca|jamás)|(nunca|jamás)$|nunca (más|se|hay)|(no [^ ,]+) (nunca|jamás)|a partir de (ahora|hoy)
    de ahora en adelante|en adelante|en el futuro|la próxima vez|cada vez|por (defecto|norma|regla)
    nuestra (política|norma)|prohibido|(aquí )?no [a-z]+(amos|emos|imos)`,
  prohibition: `^no (l[eoa]s? |me |te )?(?!(es|tienes|puedes|sabes|gracias|has|estas) )[a-z]+(es|as)|^(deja|dejad) de
    ^evita|^nada de|no (debes|puedes|hay que|se (puede|debe))`,
  complaint: `(olvidaste|has olvidado|se te (ha )?olvid*|te faltó|deberías haber|tenías que|(ya )?te (lo )?(dije|he dicho))
    (eso )?está mal|así no|incorrecto|^demasiado [a-z]+$`,
  denial: "^no$|^nop",
  obligation: "debes?|deben|deberías?|(tienes|tiene|tienen|hay) que|asegúrate|obligatori[oa]|prefiero|necesitan",
  manner:
    "^(usa|utiliza|incluye|menciona|indica|pon|firma|saluda|trata(l[eoa]s?)?|mantén|empieza|termina|redondea|omite|habla(les?)?|tutea|cita|sé|ofrece|deriva)(?= [^ ,])",
  action:
    "^(escribe|responde|contesta|añade|comprueba|revisa|mira|consulta|pide|pregunta|confirma|envía|manda|avisa|da|pasa)(?= [^ ,])(?! una? )",
  convention: "(usamos|decimos|escribimos|tratamos|firmamos)|van? (a|al|en|por)|se (usa|escribe|trata|dice)n?",
  replacement: "en (vez|lugar) de|^no (de|en|con|el|la|los|las|por|a)|y no|sino|sólo",
  universal: "cada|cualquier|antes de|primero|salvo|a menos que",
  general: "cuando|si|tod[oa]s|sin|después de|más de #",
  style: "tono|formato|saludo|firma|asunto|emojis?|usted|de tú|breves?|cort[oa]s?|formal",
  plural: "(los|las) [a-z]+s",
  replies: "respuestas?|mensajes?|clientes?|tus",
  particular: "^(gracias|perfecto|genial|sí$|ahora)|hoy|mañana|ayer|todavía|aún|el otro|la otra|perdón",
  thisCaseOnly: "(sólo )?(para|con|en) est[ea] (caso|cliente|pedido|ocasión)|por (hoy|ahora)|esta vez",
  redraft:
    "^(hazl[oa]|que sea) (un poco )?(más|menos)|^(reescríbe|reformúla|acórta)l[oa]|^(inténtalo|escríbelo) (de nuevo|otra vez)|^más (cort[oa]|breve|formal|amable)( por favor|$)",
  emphasis: `siempre|nunca|jamás|no|por favor|a partir de ahora|de ahora en adelante|otra vez|está mal|incorrecto|así
    eso`,
  exclusion: "omite|excluye|quita|evita",
  qualifier: "antes|después|sin|hasta|salvo|más de|menos de|sólo",
  when: "cuando|si|cada vez que|siempre que",
  unless: "salvo( que| si| cuando)?|a menos que|excepto|a no ser que",
};
