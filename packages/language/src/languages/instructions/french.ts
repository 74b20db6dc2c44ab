import type { InstructionCues } from "./cues.ts";

export const french: InstructionCues = {
  smallTalk: `non merci|pas de (souci|problème)s?|(ce n est |c est )?pas grave|ne t inquiète pas|c est (tout|bon)
    de rien|comme toujours|je (ne )?(sais|pense|crois|comprends|trouve) pas[^,]{0,60}
    je voulais dire[^,]{0,60}|toujours (pas|rien)|pas (encore|maintenant)|laisse tomber`,
  fillers: "s il (te|vous) plaît|stp|svp|et|mais|ok|bon|alors|merci de|peux tu|pouvez vous|pense à|pensez à",
  question: "qu est ce|est ce qu*|quel(le)?s?|qui|où (est|sont|en)|combien|comment",
  rule: `toujours|(?<!(a|ai|ont|est|avait) )jamais|désormais|dorénavant|à partir de maintenant|à l avenir
    la prochaine fois|(à )?chaque fois|systématiquement|par défaut|notre (politique|règle)|interdit
    (on|nous) ne? [a-z]+ (pas|plus)`,
  prohibition: `^ne?( [^ ,]+){1,3} (pas|plus|aucun*|rien)|^ne pas|^arrêtez? d|^arrêtez? de|^évitez?|^(pas|plus) (de|d)
    (faut|dois|devez) pas`,
  complaint: `(tu as|t as|vous avez) (encore )?oublié|(tu aurais|vous auriez) dû|il fallait
    je (t|te l|vous) ai (déjà )?dit|c est (faux|incorrect)|pas comme ça|^(c est )?(beaucoup )?trop [a-z]+$`,
  denial: "^non",
  obligation: "il faut|dois|doit|doivent|devez|devrais|assure toi|assurez vous|obligatoire|je préfère",
  manner:
    "^(utilisez?|inclus|incluez|mentionnez?|indiquez?|précisez?|mets|mettez|signez?|vouvoiez?|vouvoyez|tutoie|gardez?|commencez?|terminez?|arrondis*|parlez?|citez?|sois|soyez|restez?|proposez?)(?= [^ ,])",
  action:
    "^(écris|écrivez|réponds|répondez|ajoutez?|vérifiez?|regardez?|consultez?|demandez?|confirmez?|envoie|envoyez|préviens|donnez?|transmets)(?= [^ ,])(?! (une?|moi) )",
  convention: "^(on|nous) (utilis|di|écri|vouvo|sign)*|(va|vont|passent?) (au|aux|par|en)",
  replacement: "au lieu d*|plutôt|^pas (en|le|la|les|par|au)|et (pas|non)|seulement|uniquement",
  universal: "chaque|avant d|avant de|d abord|sauf|à moins qu*",
  general: "quand|lorsqu*|si|tous|toutes|sans|après|plus de #",
  style: "ton|format|salutation|signature|objet|émojis?|vouvoiement|brè(f|ve)s?|courte?s?|formel",
  plural: "(les|aux) [a-z]+[sx]",
  replies: "réponses?|messages?|clients?|tes",
  particular: "^(merci|parfait|super|oui|maintenant)|aujourd hui|demain|hier|l autre|celui (ci|là)|pardon|désolée?",
  thisCaseOnly:
    "pour (ce|cette) (cas|client|cliente|commande|dossier)|pour (aujourd hui|l instant|le moment)|cette fois",
  redraft:
    "^(fais|rends)( l[ae])? (un peu )?(plus|moins)|^(réécris|reformule|raccourcis)($| l[ae]($| (sans|avec|en|plus)))|^(recommence|réessaie)$|^plus (courte?|brève|bref|simple)$",
  emphasis: `toujours|jamais|non|ne|pas|s il (te|vous) plaît|stp|désormais|dorénavant|à l avenir|encore
    c est (faux|incorrect)|comme ça`,
  exclusion: "omets|exclus|enlèvez?|retirez?|évitez?",
  qualifier: "avant|après|sans|sauf|(plus|moins) de|au delà|seulement",
  when: "quand|lorsque|si|chaque fois que",
  unless: "sauf( si| quand)?|à moins que|excepté",
};
