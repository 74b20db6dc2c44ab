import type { InstructionCues } from "./cues.ts";

export const portuguese: InstructionCues = {
  smallTalk: `não (obrigad[oa]|faz mal|importa|se preocupe|tem problema|sei|acho|entendi|lembro)[^,]{0,60}
    sem problemas?|(é )?só isso|de nada|como sempre|(eu )?(quis|queria) dizer[^,]{0,60}|me enganei`,
  fillers: "por favor|e|mas|ok|bom|então|olha|pode|poderia|lembre( se)?( de| que)?",
  question: "o que|qual|quais|quem|onde|quant[oa]s?",
  rule: `sempre|^(nunca|jamais)|(nunca|jamais)$|nunca mais|a partir de (agora|hoje)|de agora em diante
    daqui (para|pra) (a )?frente|no futuro|da próxima vez|toda vez|por padrão|nossa (política|regra)|proibido
    não [a-z]+(amos|emos|imos)`,
  prohibition: `^não (lhes? |me |os? |as? )?(?!(é|esta|era|agora|ainda|precisa|funciona|consigo) )[a-z]{2,}(e|a|es|as)(?= [^ ,])
    ^(pare|para) de|^evit[ea]|^nada de|não (deve|deves|pode|podes|se (pode|deve))`,
  complaint: `esqueceu|esqueceste|faltou|dev(er)?ia ter|(já )?(te )?(disse|falei) (que|para|pra)|(isso )?está errado
    ^errado|assim não|^(muito|demasiado) (longo|comprido|curto|formal|informal)$`,
  denial: "^não$",
  obligation: "deves?|devem|deveria|(tem|tens|temos) (que|de)|precisam?|certifique|obrigatóri[oa]|prefiro",
  manner:
    "^(us[ea]|utiliz[ea]|inclu[ai]|mencion[ea]|indi(que|ca)|colo(que|ca)|assin[ea]|trat[ea]|mantenha|comece|termine|arredonde|omita|fal[ea]|cit[ea]|seja|ofereça|encaminhe)(?= [^ ,])",
  action:
    "^(escreva|responda|adicione|verifique|confira|consulte|peça|pergunte|confirme|envie|mande|avise|passe)(?= [^ ,])(?! uma? )",
  convention: "usamos|dizemos|escrevemos|tratamos|assinamos|(vai|vão) (para|pro|por)",
  replacement: "(em vez|ao invés) d[eoa]|^não (de|em|com|o|a|os|as|por)|e não|só|apenas",
  universal: "cada|qualquer|antes de|primeiro|exceto|a menos que",
  general: "quando|se|tod[oa]s|sem|depois de|(mais|acima) de #",
  style: "tom|formato|saudação|assinatura|assunto|emojis?|senhor|breves?|curt[oa]s?|formal",
  plural: "(os|as|aos) [a-z]+s",
  replies: "respostas?|mensage(m|ns)|clientes?",
  particular: "^(obrigad[oa]|valeu|perfeito|ótimo|sim|agora)|hoje|amanhã|ontem|ainda|o outro|a outra|desculp[ea]",
  thisCaseOnly:
    "(só )?(para|com) es[ts][ea] (caso|cliente|pedido)|nes[ts]e caso|por (hoje|agora|enquanto)|des[ts]a vez",
  redraft:
    "^(deixe|deixa|faça|faz) (isso )?(um pouco )?(mais|menos)|^(reescreva|reescreve|reformule|encurte)($| (isso|sem|com|de))|^tente (de novo|novamente)|^mais (curt[oa]|breve|formal)( por favor|$)",
  emphasis: `sempre|nunca|jamais|não|por favor|a partir de agora|de agora em diante|de novo|está errado|errado|assim
    isso`,
  exclusion: "omita|exclua|tire|remova|evite",
  qualifier: "antes|depois|sem|até|exceto|(mais|menos|acima|abaixo) de|só|apenas",
  when: "quando|se|caso|sempre que|toda vez que",
  unless: "a menos que|exceto( se| quando)?|a não ser que|salvo( se)?",
};
