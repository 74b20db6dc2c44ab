import type { InstructionCues } from "./cues.ts";

export const italian: InstructionCues = {
  smallTalk: `no grazie|nessun problema
    non (importa|fa niente|ti preoccupare|preoccuparti|lo so|so|credo|capisco|ricordo|ancora|ora)[^,]{0,60}
    è tutto|come sempre|(intendevo|volevo dire)[^,]{0,60}|ho sbagliato|lascia (stare|perdere)`,
  fillers: "per favore|per piacere|e|ma|ok|allora|senti|puoi|potresti|ricorda(ti)?( di| che)?",
  question: "che cosa|cosa|qual[ei]?|chi|dove|quant[oaie]",
  rule: `sempre|(?<!(ha|ho|hanno|è) )mai|d ora in (poi|avanti)|da (ora|adesso|oggi) in poi|in futuro
    la prossima volta|ogni volta|di (norma|regola|default)|nostra (politica|regola)|vietato|non [a-z]+iamo`,
  prohibition: `^non [a-z]+(are|ere|ire|rre|r[lg][a-z]+)|^smetti(la)? di|^evita|^(niente|basta)(?= [^ ,])
    non (devi|puoi|bisogna|si (può|deve))`,
  complaint: `(hai|ti sei) dimenticat[oa]|avresti dovuto|dovevi|(ti|te l) (ho|avevo) (già )?detto|è sbagliato|^sbagliato
    non così|^troppo [a-z]+$`,
  denial: "^no",
  obligation: "devi|deve|devono|dovresti|bisogna|assicurati|obbligatori[oa]|preferisco|serve|servono",
  manner:
    "^(usa|utilizza|includi|menziona|indica|metti|firma|saluta|tratta|mantieni|tieni|inizia|arrotonda|ometti|parla|cita|sii|offri|dai del)(?= [^ ,])",
  action:
    "^(scrivi|rispondi|aggiungi|controlla|verifica|guarda|chiedi|conferma|invia|manda|avvisa|passa|inoltra)(?= [^ ,])(?! una? )",
  convention: "usiamo|diciamo|scriviamo|diamo del|(va|vanno) (a|al|all|in)|si (usa|scrive|dice)",
  replacement: "invece|anziché|al posto d*|^non (in|con|il|la|del|per|a)|e non|solo",
  universal: "ogni|qualsiasi|prima|tranne|a meno che",
  general: "quando|se|tutt[ie]|senza|dopo|(più di|oltre|sopra) #",
  style: "tono|formato|saluto|firma|oggetto|emoji|del lei|del tu|brev[ei]|cort[oaie]|formale",
  plural: "(i|gli|ai|nelle|nei) [a-z]+[ie]",
  replies: "rispost[ae]|messaggio?|client[ei]",
  particular: "^(grazie|perfetto|ottimo|sì$|ora|adesso)|oggi|domani|ieri|ancora|l altr[oa]|scusa",
  thisCaseOnly: "(per|con|in) quest[oa]? (caso|cliente|ordine)|per (oggi|ora|adesso)|questa volta|stavolta",
  redraft:
    "^(rendil[oa]|fall[oa]) (un po )?(più|meno)|^(riscrivi|riformula|accorcia)(l[oa]|$)|^riprova$|^più (cort[oa]|breve|formale)( per favore|$)",
  emphasis: "sempre|mai|non?|per favore|d ora in poi|in futuro|di nuovo|(è )?sbagliato|così",
  exclusion: "ometti|escludi|togli|evita",
  qualifier: "prima|dopo|senza|finché|tranne|oltre|(più|meno) di|solo",
  when: "quando|se|ogni volta che",
  unless: "a meno che|tranne( se| quando| che)?|salvo( che)?|eccetto",
};
