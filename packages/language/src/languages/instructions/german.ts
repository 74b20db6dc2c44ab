import type { InstructionCues } from "./cues.ts";

export const german: InstructionCues = {
  smallTalk: `nein danke|kein (problem|stress|ding)|keine (sorge|ahnung|eile)|macht nichts
    das (war s|wars|ist alles|war alles)|wie immer|ich (weiß|glaube|verstehe|finde) (es |das )?nicht[^,]{0,60}
    ich meinte[^,]{0,60}|(immer )?noch (nicht|nie|immer)|immer noch|nicht (jetzt|nötig|schlecht)|mein fehler`,
  fillers: "bitte|und|aber|ok|also|nein|kannst du|könntest du|denk daran",
  question: "was|welche[rsnm]?|wer|wo|wann|wie|wieviel*|(ist|sind|hat|haben|gibt|soll) [^ ,]+",
  rule: `immer|stets|nie|niemals|ab (jetzt|sofort)|von (jetzt|nun) an|in zukunft|(zu)?künftig
    (beim )?nächste[sn] mal|jedes mal|grundsätzlich|standardmäßig|unsere (regel|richtlinie)|verboten
    ^wir( [^ ,]+){1,4} (nicht|keine?n?|nur)`,
  prohibition: `^keine?[nrm]?(?= [^ ,])
    ^(?!(ich|er|sie|es|das|der|die|wir) )[a-z]+( [^ ,]+){0,3} (nicht|keine?n?)(?= [^ ,])|^nicht(?= [^ ,])
    ^hör auf|^vermeide|^lass … weg|(darfst|sollst|darf|dürfen)( [^ ,]+){0,4} (nicht|keine?n?)`,
  complaint: `du hast( [^ ,]+){0,6} vergessen|du hättest|(hab|habe) (ich )?(dir )?(doch |schon )+gesagt
    (das ist|ist) falsch|^falsch$|so nicht|^(das ist )?(viel )?zu [a-z]+$`,
  denial: "^(nein|nee|nö)",
  obligation: "musst?|müssen|sollst|sollten?|solltest|sollen|achte darauf|stell sicher|pflicht|brauchen|lieber",
  manner: `^(benutze?|nutze?|verwende|erwähne|nenne?|sieze?|duze?|halte?|beginne|runde|sprich|zitiere|sei|bleib|unterschreibe?|biete)(?= [^ ,])
    (verwenden|benutzen|angeben|erwähnen|nennen|siezen|duzen|weglassen)$`,
  action: `^(schreibe?|antworte|füge?|prüfe?|schau|frage?|bestätige|schicke?|sende|gib|leite)(?= [^ ,])(?! (mir|eine?n?) )
    (prüfen|nachsehen|fragen|schreiben|weiterleiten)$`,
  convention: "^wir (benutzen|verwenden|sagen|schreiben|siezen|duzen)|(geht|gehen|gehört|gehören) (an|in|zu|zur|zum)",
  replacement: "statt|anstatt|anstelle|sondern|und nicht|nur",
  universal: "jede[rsnm]?|bevor|zuerst|vorher|erst|außer",
  general: "wenn|falls|alle[nr]?|ohne|nach|bei|über #",
  style: "ton|format|anrede|signatur|betreff|emojis?|kurz|kürzer|förmlich|höflich",
  replies: "antwort(en)?|nachricht(en)?|kunden?|deinen?",
  particular: "^(danke|perfekt|super|ja|jetzt)|heute|morgen|gestern|(den|die|das) anderen?|sorry|entschuldigung",
  thisCaseOnly: "(für|bei|in) diese[nm]? (fall|kunden|kundin|bestellung|auftrag)|für heute|vorerst|diesmal|dieses mal",
  redraft:
    "^(mach|schreibe?|formuliere?) (es|das|sie|ihn) … (kürzer|länger|freundlicher|förmlicher|einfacher|um|neu|noch ?mal)|^(versuch (es|s) )?noch ?(ein)?mal$|^(etwas )?(kürzer|länger|freundlicher)( bitte|$)",
  emphasis: `immer|stets|nie|niemals|nein|nicht|keine?n?|bitte|ab (jetzt|sofort)|in zukunft|(schon )?wieder
    (das ist )?falsch`,
  exclusion: "weglassen|entferne|streiche?|vermeide",
  qualifier: "bevor|vor|nach|ohne|bis|außer|über|unter|nur",
  when: "wenn|falls|sobald",
  unless: "außer( wenn)?|es sei denn|ausgenommen",
};
